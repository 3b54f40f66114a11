/* litmus
version = 3
title = "On Node 10, clearing a timer closes a handle, and that buys one iteration"
rules = ["dead-loop-is-skipped"]
source = "Node 10, lib/timers.js, unenroll"
needs = ["node", "unref"]

[[order]]
on = ["node@12.."]
lines = ["main"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["main", "unref"]
seen = ["node@10"]
*/
clearTimeout(setTimeout(() => {}, 10));
setImmediate(() => console.log('unref')).unref();
console.log('main');
