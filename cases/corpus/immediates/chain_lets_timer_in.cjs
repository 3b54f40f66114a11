/* litmus
version = 3
title = "A chain of immediates does not starve a timer"
rules = ["immediate-nested-waits"]
source = "Node docs, timers: setImmediate()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["turn 1", "turn 2", "timer", "turn 3"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
function turn(n) {
  console.log(`turn ${n}`);
  if (n < 3) setImmediate(turn, n + 1);
  if (n !== 2) return;
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
}

setImmediate(turn, 1);
