/* litmus
version = 3
title = "An immediate may run between two jobs that keep their order"
rules = ["pool-jobs-race"]
source = "Node docs, fs: ordering of callback and promise-based operations"
needs = ["node", "fs"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["first", "second", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["first", "immediate", "second"]
seen = ["node@10"]
argued.rule = "pool-jobs-race"
argued.why = "Poll takes the first job before the second is done."
*/
const fs = require('fs');

fs.stat(__filename, () => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
});
fs.stat(__filename, () => console.log('second'));
