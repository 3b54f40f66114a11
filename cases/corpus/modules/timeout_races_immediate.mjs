/* litmus
version = 3
title = "A module's timeout races its immediate only from Node 22"
rules = ["module-entry-position"]
source = "Node, lib/internal/modules/esm/load.js"
needs = ["node", "esm"]

[[order]]
lines = ["immediate", "timeout"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@22.."]
lines = ["timeout", "immediate"]
seen = ["node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
