/* litmus
version = 3
title = "Timers and immediates pass on their extra arguments"
rules = ["timer-list-in-order"]
source = "Node, lib/internal/timers.js, insert"
needs = ["node", "busy-wait"]

[[order]]
lines = ["timeout with arguments", "immediate with arguments"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(console.log, 1, 'timeout', 'with', 'arguments');
setImmediate(console.log, 'immediate', 'with', 'arguments');
for (const end = Date.now() + 5; Date.now() < end;);
