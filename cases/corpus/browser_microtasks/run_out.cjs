/* litmus
version = 1
title = "Microtasks that queue more microtasks hold up every task"
rules = ["checkpoint-runs-out"]
source = "HTML, perform a microtask checkpoint"
needs = ["queue-microtask"]

[[order]]
lines = ["microtask 1", "microtask 2", "microtask 3", "timeout"]
seen = ["chromium@156", "node@20"]
*/
setTimeout(() => console.log('timeout'), 0);
function step(n) {
  console.log(`microtask ${n}`);
  if (n < 3) queueMicrotask(() => step(n + 1));
}
queueMicrotask(() => step(1));
