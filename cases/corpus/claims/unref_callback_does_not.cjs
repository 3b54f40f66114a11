/* litmus
version = 3
title = "Unref'd callbacks are dropped when nothing else is left"
rules = ["unref-timer-lets-loop-end", "unref-immediate-lets-loop-end"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "process-events", "unref"]
note = "The post says that any queued callback keeps the loop alive. Unref'd ones do not."

[[order]]
lines = ["exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
setTimeout(() => console.log('timer'), 10).unref();
setImmediate(() => console.log('immediate')).unref();
