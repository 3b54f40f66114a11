/* litmus
version = 3
title = "A watchdog that expired during start-up precedes the first immediate"
rules = ["loop-opens-with-timers"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "busy-wait"]

[[order]]
lines = ["started", "watchdog", "ready"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('ready'));
setTimeout(() => console.log('watchdog'), 2);
for (const end = Date.now() + 15; Date.now() < end;);
console.log('started');
