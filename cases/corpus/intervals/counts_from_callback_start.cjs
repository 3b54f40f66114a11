/* litmus
version = 3
title = "An interval's next delay counts from the start of its callback"
rules = ["interval-rearm"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "busy-wait"]

[[order]]
lines = ["run 1", "run 2", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) return clearInterval(interval);
  for (const end = Date.now() + 25; Date.now() < end;);
  setTimeout(() => console.log('timer'), 20);
}, 30);
