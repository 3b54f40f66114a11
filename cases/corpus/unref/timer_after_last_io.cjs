/* litmus
version = 3
title = "From libuv 1.45, an overdue unref'd timer fires after the last I/O callback"
rules = ["life-is-tested-once"]
source = "libuv, src/unix/core.c, uv_run"
needs = ["node", "busy-wait", "fs", "unref"]

[[order]]
on = ["libuv@1.45.."]
lines = ["stat", "unref"]
seen = ["node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["libuv@..1.44"]
lines = ["stat"]
seen = ["node@10", "node@12", "node@18"]
*/
const fs = require('fs');

fs.stat(__filename, () => {
  console.log('stat');
  setTimeout(() => console.log('unref'), 1).unref();
  for (const end = Date.now() + 5; Date.now() < end;);
});
