/* litmus
version = 3
title = "A tick between two due timers cannot postpone the second"
rules = ["refresh-from-drain-is-lost"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "busy-wait", "refresh"]
note = "Node 10 runs the tick after both timers, so there it revives the second."

[[order]]
on = ["node@12.."]
lines = ["first", "second", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "immediate", "second"]
seen = ["node@10"]
*/
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => second.refresh());
}, 10);
const second = setTimeout(() => console.log('second'), 10);
for (const end = Date.now() + 15; Date.now() < end;);
