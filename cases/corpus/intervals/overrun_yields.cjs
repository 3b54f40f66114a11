/* litmus
version = 3
title = "An interval that overruns its delay still lets immediates run"
rules = ["timer-now-is-frozen", "interval-rearm"]
source = "Node, lib/internal/timers.js, processTimers"
needs = ["node", "busy-wait"]

[[order]]
lines = ["run 1", "immediate", "run 2", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) clearInterval(interval);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 8; Date.now() < end;);
}, 2);
