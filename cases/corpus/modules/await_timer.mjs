/* litmus
version = 3
title = "After an awaited timer, the module is in the timers phase"
rules = ["timer-drain-between"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "await", "busy-wait", "esm", "top-level-await"]

[[order]]
lines = ["immediate", "timer"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
await new Promise((resolve) => setTimeout(resolve, 1));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 5; Date.now() < end;);
