/* litmus
version = 3
title = "An unref'd immediate runs in its place beside a ref'd one"
rules = ["immediates-in-order", "unref-immediate-lets-loop-end"]
source = "Node docs, timers: setImmediate()"
needs = ["node", "unref"]

[[order]]
lines = ["unref", "kept"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('unref')).unref();
setImmediate(() => console.log('kept'));
