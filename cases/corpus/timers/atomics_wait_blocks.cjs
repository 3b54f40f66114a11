/* litmus
version = 3
title = "Time spent in Atomics.wait makes a timer overdue"
rules = ["loop-opens-with-timers"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait"]

[[order]]
lines = ["timer", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timer'), 5);
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15);
