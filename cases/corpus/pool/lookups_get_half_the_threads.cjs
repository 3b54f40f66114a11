/* litmus
version = 3
title = "With two threads, lookups run one at a time"
rules = ["pool-slow-lane"]
source = "libuv, src/threadpool.c, worker"
needs = ["node", "dns"]
env.UV_THREADPOOL_SIZE = "2"

[[order]]
lines = ["lookup one", "lookup two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const dns = require('dns');

dns.lookup('localhost', 4, () => console.log('lookup one'));
dns.lookup('localhost', 4, () => console.log('lookup two'));
