/* litmus
version = 3
title = "If the pass read the clock late, an overdue timer is armed 1 ms ahead and may miss more turns"
rules = ["timer-now-is-frozen"]
source = "Node, lib/internal/timers.js, processTimers"
needs = ["node", "busy-wait"]

[[order]]
on = ["node@12.."]
lines = ["busy", "turn one", "fell due", "turn two"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
argued.rule = "timer-now-is-frozen"
argued.why = "The clock ticks between the end of the pass and the next timers phase."

[[order]]
on = ["node@12.."]
lines = ["busy", "turn one", "turn two", "fell due"]
argued.rule = "timer-now-is-frozen"
argued.why = "The next timers phase comes in the millisecond in which the pass ended."

[[order]]
on = ["node@10"]
lines = ["busy", "fell due", "turn one", "turn two"]
seen = ["node@10"]
*/
setTimeout(() => {
  console.log('busy');
  setImmediate(() => {
    console.log('turn one');
    setImmediate(() => console.log('turn two'));
  });
  for (const end = Date.now() + 40; Date.now() < end;);
  setTimeout(() => {}, 1); // Reads the clock.
}, 1);
setTimeout(() => console.log('fell due'), 25);
