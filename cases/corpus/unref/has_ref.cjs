/* litmus
version = 3
title = "hasRef() follows ref() and unref()"
rules = ["unref-timer-lets-loop-end"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "has-ref", "unref"]

[[order]]
lines = ["timer true", "timer false", "immediate true", "immediate false"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const timer = setTimeout(() => console.log('timer fired'), 20);
const immediate = setImmediate(() => console.log('immediate ran'));
console.log(`timer ${timer.hasRef()}`);
console.log(`timer ${timer.unref().hasRef()}`);
console.log(`immediate ${immediate.hasRef()}`);
console.log(`immediate ${immediate.unref().hasRef()}`);
