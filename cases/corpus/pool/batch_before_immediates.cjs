/* litmus
version = 3
title = "Every job of a batch runs before an immediate that the first one set"
rules = ["check-follows-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "fs"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["first", "second", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
});
fs.stat(__filename, () => console.log('second'));
for (const end = Date.now() + 20; Date.now() < end;);
