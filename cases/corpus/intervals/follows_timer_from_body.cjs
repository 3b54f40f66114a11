/* litmus
version = 3
title = "An interval goes behind a timer of its delay that its callback set"
rules = ["interval-rearm"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node"]

[[order]]
lines = ["run 1", "timer", "run 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) clearInterval(interval);
  else setTimeout(() => console.log('timer'), 10);
}, 10);
