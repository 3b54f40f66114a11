/* litmus
version = 3
title = "A zero timeout and an immediate from the main script may come in either order"
rules = ["loop-opens-with-timers", "timer-least-delay"]
source = "Blog post A (see docs/claims.md), first example"
needs = ["node"]

[[order]]
lines = ["timeout", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["immediate", "timeout"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(function onTimeout() {
  console.log('timeout');
}, 0);
setImmediate(function onImmediate() {
  console.log('immediate');
});
