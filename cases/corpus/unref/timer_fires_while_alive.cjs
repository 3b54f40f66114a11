/* litmus
version = 3
title = "An unref'd timer fires while a later timer keeps the loop alive"
rules = ["unref-timer-still-fires"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "unref"]

[[order]]
lines = ["unref", "kept"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('unref'), 1).unref();
setTimeout(() => console.log('kept'), 20);
