/* litmus
version = 3
title = "A module's whole promise chain precedes its first tick"
rules = ["module-body-is-a-microtask"]
source = "Node docs, process: when to use queueMicrotask() vs. process.nextTick()"
needs = ["node", "esm", "queue-microtask"]

[[order]]
lines = ["first", "second", "microtask from second", "tick"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.nextTick(() => console.log('tick'));
Promise.resolve()
  .then(() => console.log('first'))
  .then(() => {
    console.log('second');
    queueMicrotask(() => console.log('microtask from second'));
  });
