/* litmus
version = 3
title = "A timer that fell due during a pass fires in the next timers phase"
rules = ["timer-now-is-frozen"]
source = "Node, lib/internal/timers.js, processTimers"
needs = ["node", "busy-wait"]

[[order]]
lines = ["busy", "turn one", "fell due", "turn two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('busy');
  setImmediate(() => {
    console.log('turn one');
    setImmediate(() => console.log('turn two'));
  });
  for (const end = Date.now() + 40; Date.now() < end;);
}, 1);
setTimeout(() => console.log('fell due'), 25);
