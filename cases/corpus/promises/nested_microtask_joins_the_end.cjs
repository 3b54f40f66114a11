/* litmus
version = 3
title = "A microtask queued by a microtask goes behind waiting promise jobs"
rules = ["one-microtask-queue"]
source = "Node docs, globals: queueMicrotask()"
needs = ["queue-microtask"]

[[order]]
lines = ["outer", "hop 1", "inner", "hop 2"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
queueMicrotask(() => {
  console.log('outer');
  queueMicrotask(() => console.log('inner'));
});
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
