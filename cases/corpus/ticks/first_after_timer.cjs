/* litmus
version = 3
title = "After a timer, its tick precedes its promise job"
rules = ["ticks-before-microtasks"]
source = "Node docs, process: when to use queueMicrotask() vs. process.nextTick()"
needs = ["node"]

[[order]]
lines = ["timer", "tick", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
  console.log('timer');
}, 1);
