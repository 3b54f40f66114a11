/* litmus
version = 3
title = "An interval that missed several beats fires once for them all"
rules = ["interval-rearm"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "busy-wait"]

[[order]]
lines = ["run 1", "immediate", "run 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) clearInterval(interval);
  else setImmediate(() => console.log('immediate'));
}, 10);
for (const end = Date.now() + 35; Date.now() < end;);
