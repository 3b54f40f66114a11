/* litmus
version = 3
title = "From Node 22, a module's overdue timer precedes its immediate"
rules = ["module-entry-position"]
source = "Node, lib/internal/modules/esm/load.js"
needs = ["node", "busy-wait", "esm"]

[[order]]
on = ["node@22.."]
lines = ["timer", "immediate"]
seen = ["node@22", "node@24", "node@26"]

[[order]]
on = ["node@..20"]
lines = ["immediate", "timer"]
seen = ["node@12", "node@18", "node@20"]
*/
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 5; Date.now() < end;);
