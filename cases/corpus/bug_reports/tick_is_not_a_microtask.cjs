/* litmus
version = 3
title = "Ticks and microtasks that queue each other stay in separate queues"
rules = ["ticks-run-out", "microtasks-run-out"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "queue-microtask"]

[[order]]
lines = [
  "outer tick",
  "inner tick",
  "outer microtask",
  "microtask from tick",
  "inner microtask",
  "tick from microtask",
]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  queueMicrotask(() => {
    console.log('outer microtask');
    process.nextTick(() => console.log('tick from microtask'));
    queueMicrotask(() => console.log('inner microtask'));
  });
  process.nextTick(() => {
    console.log('outer tick');
    queueMicrotask(() => console.log('microtask from tick'));
    process.nextTick(() => console.log('inner tick'));
  });
}, 0);
