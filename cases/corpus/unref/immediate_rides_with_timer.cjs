/* litmus
version = 3
title = "An unref'd immediate runs when poll wakes for a timer, before that timer"
rules = ["unref-immediate-lets-loop-end"]
source = "Node docs, timers: immediate.unref()"
needs = ["node", "unref"]

[[order]]
lines = ["unref", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('unref')).unref();
setTimeout(() => console.log('timer'), 30);
