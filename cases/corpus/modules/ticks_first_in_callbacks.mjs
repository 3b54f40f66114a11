/* litmus
version = 3
title = "In a module's callbacks, ticks come first as usual"
rules = ["ticks-before-microtasks"]
source = "Node docs, process: when to use queueMicrotask() vs. process.nextTick()"
needs = ["node", "esm"]

[[order]]
lines = ["tick", "promise"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
