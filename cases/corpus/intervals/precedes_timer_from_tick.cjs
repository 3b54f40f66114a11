/* litmus
version = 3
title = "An interval goes ahead of a timer of its delay that its tick set"
rules = ["interval-rearm"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node"]

[[order]]
lines = ["run 1", "run 2", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) clearInterval(interval);
  else process.nextTick(() => setTimeout(() => console.log('timer'), 10));
}, 10);
