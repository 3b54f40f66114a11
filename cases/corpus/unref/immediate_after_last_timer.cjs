/* litmus
version = 3
title = "From libuv 1.45, an unref'd immediate set by the last timer never runs"
rules = ["life-is-tested-once"]
source = "libuv, src/unix/core.c, uv_run"
needs = ["node", "unref"]

[[order]]
on = ["libuv@1.45.."]
lines = ["timer"]
seen = ["node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["libuv@..1.44"]
lines = ["timer", "unref"]
seen = ["node@10", "node@12", "node@18"]
*/
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('unref')).unref();
}, 30);
