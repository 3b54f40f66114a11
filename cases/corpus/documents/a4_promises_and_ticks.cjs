/* litmus
version = 3
title = "Ticks, then promise jobs, then their ticks; the timeout still races the immediates"
rules = ["drain-repeats", "microtasks-run-out"]
source = "Blog post A (see docs/claims.md), fourth example"
needs = ["node"]
note = "The post gives the first order as the only one."

[[order]]
lines = [
  "tick",
  "promise one",
  "promise two",
  "tick from promise",
  "timeout",
  "immediate one",
  "immediate two",
]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = [
  "tick",
  "promise one",
  "promise two",
  "tick from promise",
  "immediate one",
  "immediate two",
  "timeout",
]
argued.rule = "timer-never-early"
argued.why = "The loop starts in the millisecond in which the timeout was set."
*/
Promise.resolve().then(() => {
  console.log('promise one');
  process.nextTick(() => console.log('tick from promise'));
});
Promise.resolve().then(() => console.log('promise two'));
setImmediate(() => console.log('immediate one'));
process.nextTick(() => console.log('tick'));
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate two'));
