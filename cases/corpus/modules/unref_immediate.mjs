/* litmus
version = 3
title = "Until Node 20, a module's unref'd immediate runs, since the loop is already turning"
rules = ["module-entry-position", "dead-loop-is-skipped"]
source = "Node, lib/internal/modules/esm/load.js"
needs = ["node", "esm", "unref"]

[[order]]
on = ["node@22.."]
lines = ["body"]
seen = ["node@22", "node@24", "node@26"]

[[order]]
on = ["node@..20"]
lines = ["body", "unref"]
seen = ["node@12", "node@18", "node@20"]
*/
setImmediate(() => console.log('unref')).unref();
console.log('body');
