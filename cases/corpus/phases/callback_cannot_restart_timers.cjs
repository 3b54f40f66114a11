/* litmus
version = 3
title = "A timer callback itself cannot start another pass, on any libuv"
rules = ["timer-now-is-frozen"]
source = "Node, lib/internal/timers.js, processTimers"
needs = ["node", "busy-wait"]

[[order]]
lines = ["immediate", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
  setTimeout(() => {}, 1); // Reads the clock.
}, 1);
