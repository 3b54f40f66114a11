/* litmus
version = 3
title = "Until Node 20, a module's job misses the poll that runs the module"
rules = ["module-entry-position", "pool-batch-is-taken-once"]
source = "Node, lib/internal/modules/esm/load.js"
needs = ["node", "busy-wait", "esm", "fs"]

[[order]]
on = ["node@22.."]
lines = ["stat", "immediate"]
seen = ["node@22", "node@24", "node@26"]

[[order]]
on = ["node@..20"]
lines = ["immediate", "stat"]
seen = ["node@12", "node@18", "node@20"]
*/
import fs from 'fs';

fs.stat('.', () => console.log('stat'));
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 20; Date.now() < end;);
