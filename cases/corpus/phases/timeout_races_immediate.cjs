/* litmus
version = 1
title = "From the main script, a zero timeout and an immediate race"
rules = ["loop-opens-with-timers"]
source = "Node docs, the event loop: setImmediate() vs setTimeout()"
needs = ["node"]

[[order]]
lines = ["timeout", "immediate"]
seen = ["node@20"]

[[order]]
lines = ["immediate", "timeout"]
seen = ["node@20"]
*/
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
