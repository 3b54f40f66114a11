/* litmus
version = 3
title = "Ticks run between timers of different delays, on every Node"
rules = ["timer-drain-between"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "busy-wait"]

[[order]]
lines = ["short", "tick", "long"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('short');
  process.nextTick(() => console.log('tick'));
}, 1);
setTimeout(() => console.log('long'), 3);
for (const end = Date.now() + 10; Date.now() < end;);
