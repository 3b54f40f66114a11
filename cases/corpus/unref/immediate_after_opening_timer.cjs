/* litmus
version = 3
title = "An unref'd immediate set in the opening timers phase runs on every libuv"
rules = ["life-is-tested-once"]
source = "libuv, src/unix/core.c, uv_run"
needs = ["node", "busy-wait", "unref"]

[[order]]
lines = ["timer", "unref"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('unref')).unref();
}, 1);
for (const end = Date.now() + 5; Date.now() < end;);
