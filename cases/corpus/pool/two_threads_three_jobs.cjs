/* litmus
version = 3
title = "With two threads, the third job is never first"
rules = ["pool-workers-are-limited"]
source = "libuv docs, thread pool work scheduling"
needs = ["node", "fs"]
env.UV_THREADPOOL_SIZE = "2"

[[order]]
lines = ["one", "two", "three"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["two", "one", "three"]
argued.rule = "pool-jobs-race"
argued.why = "The first two jobs run side by side."

[[order]]
lines = ["one", "three", "two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
argued.rule = "pool-jobs-race"
argued.why = "The thread of the first job also finishes the third."

[[order]]
lines = ["two", "three", "one"]
argued.rule = "pool-jobs-race"
argued.why = "The thread of the second job also finishes the third."
*/
const fs = require('fs');

fs.stat(__filename, () => console.log('one'));
fs.stat(__filename, () => console.log('two'));
fs.stat(__filename, () => console.log('three'));
