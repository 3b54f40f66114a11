/* litmus
version = 3
title = "With one thread, a stat may overtake the second of two lookups"
rules = ["pool-slow-lane"]
source = "libuv, src/threadpool.c, worker"
needs = ["node", "dns", "fs"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["lookup one", "stat", "lookup two"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
argued.rule = "pool-slow-lane"
argued.why = "Both lookups wait behind one marker, which goes to the back of the queue after the first."

[[order]]
lines = ["lookup one", "lookup two", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
argued.rule = "pool-slow-lane"
argued.why = "The thread takes the first lookup before the second is queued."
*/
const dns = require('dns');
const fs = require('fs');

dns.lookup('localhost', 4, () => console.log('lookup one'));
dns.lookup('localhost', 4, () => console.log('lookup two'));
fs.stat(__filename, () => console.log('stat'));
