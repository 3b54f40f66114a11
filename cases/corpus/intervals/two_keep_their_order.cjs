/* litmus
version = 3
title = "Two intervals of one delay take turns"
rules = ["interval-rearm", "timer-list-in-order"]
source = "Node, lib/internal/timers.js, listOnTimeout"

[[order]]
lines = ["left 1", "right 1", "left 2", "right 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
for (const side of ['left', 'right']) {
  let runs = 0;
  const interval = setInterval(() => {
    console.log(`${side} ${++runs}`);
    if (runs === 2) clearInterval(interval);
  }, 15);
}
