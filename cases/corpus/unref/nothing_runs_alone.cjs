/* litmus
version = 3
title = "With only unref'd work, the loop is never entered"
rules = ["dead-loop-is-skipped"]
source = "libuv, src/unix/core.c, uv_run"
needs = ["node", "busy-wait", "unref"]

[[order]]
lines = ["main"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timer'), 1).unref();
setImmediate(() => console.log('immediate')).unref();
for (const end = Date.now() + 5; Date.now() < end;);
console.log('main');
