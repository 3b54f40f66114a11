/* litmus
version = 1
title = "A microtask of an interval's callback can stop the interval"
rules = ["cleared-timeout", "task-then-microtasks"]
source = "HTML, timer initialization steps"
needs = ["queue-microtask"]

[[order]]
lines = ["run", "cleared"]
seen = ["chromium@156", "node@20"]
*/
const interval = setInterval(() => {
  console.log('run');
  queueMicrotask(() => {
    clearInterval(interval);
    console.log('cleared');
  });
}, 0);
