/* litmus
version = 3
title = "A job started after an awaited job waits behind immediates"
rules = ["pool-batch-is-taken-once"]
source = "libuv, src/threadpool.c, uv__work_done"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["first", "immediate", "second"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.promises.stat(__filename).then(() => {
  console.log('first');
  fs.promises.stat(__filename).then(() => console.log('second'));
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 20; Date.now() < end;);
});
