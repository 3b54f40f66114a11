/* litmus
version = 3
title = "Ticks come first; the immediates may fall before, between or after the timeouts"
rules = ["timer-drain-between", "ticks-run-out"]
source = "Blog post A (see docs/claims.md), third example"
needs = ["node"]
note = "The post prints the timeouts in one block with the tick after them. Only Node 10 can do that, and even there it is one order of four."

[[order]]
on = ["node@10"]
lines = [
  "tick",
  "inner tick",
  "immediate one",
  "immediate two",
  "timeout one",
  "timeout two",
  "timeout three",
  "tick from two",
]
argued.rule = "timer-never-early"
argued.why = "The loop starts in the millisecond in which the timeouts were set."

[[order]]
on = ["node@12.."]
lines = [
  "tick",
  "inner tick",
  "timeout one",
  "timeout two",
  "tick from two",
  "timeout three",
  "immediate one",
  "immediate two",
]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@12.."]
lines = [
  "tick",
  "inner tick",
  "immediate one",
  "immediate two",
  "timeout one",
  "timeout two",
  "tick from two",
  "timeout three",
]
argued.rule = "timer-never-early"
argued.why = "The loop starts in the millisecond in which the timeouts were set."

[[order]]
on = ["node@12.."]
lines = [
  "tick",
  "inner tick",
  "timeout one",
  "immediate one",
  "immediate two",
  "timeout two",
  "tick from two",
  "timeout three",
]
argued.rule = "timer-never-early"
argued.why = "The clock ticks after the first setTimeout, and not again before the loop starts."

[[order]]
lines = [
  "tick",
  "inner tick",
  "timeout one",
  "timeout two",
  "tick from two",
  "immediate one",
  "immediate two",
  "timeout three",
]
argued.rule = "timer-never-early"
argued.why = "The clock ticks after the second setTimeout, and not again before the loop starts."

[[order]]
on = ["node@10"]
lines = [
  "tick",
  "inner tick",
  "timeout one",
  "timeout two",
  "timeout three",
  "tick from two",
  "immediate one",
  "immediate two",
]
seen = ["node@10"]

[[order]]
on = ["node@10"]
lines = [
  "tick",
  "inner tick",
  "timeout one",
  "immediate one",
  "immediate two",
  "timeout two",
  "timeout three",
  "tick from two",
]
argued.rule = "timer-never-early"
argued.why = "The clock ticks after the first setTimeout, and not again before the loop starts."
*/
setImmediate(() => console.log('immediate one'));
setImmediate(() => console.log('immediate two'));
setTimeout(() => console.log('timeout one'), 0);
setTimeout(() => {
  console.log('timeout two');
  process.nextTick(() => console.log('tick from two'));
}, 0);
setTimeout(() => console.log('timeout three'), 0);
process.nextTick(() => {
  console.log('tick');
  process.nextTick(() => console.log('inner tick'));
});
