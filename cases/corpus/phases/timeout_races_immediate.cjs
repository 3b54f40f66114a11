/* litmus
version = 3
title = "An immediate that is set before a 1 ms timer still races it"
rules = ["loop-opens-with-timers"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node"]

[[order]]
lines = ["timer", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24"]

[[order]]
lines = ["immediate", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timer'), 1);
