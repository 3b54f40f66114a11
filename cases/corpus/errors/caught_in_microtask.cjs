/* litmus
version = 3
title = "After a handled exception, the microtask queue carries on"
rules = ["microtasks-run-out"]
source = "Node, lib/internal/process/task_queues.js, processTicksAndRejections"
needs = ["node", "process-events", "queue-microtask", "survive-throw"]

[[order]]
lines = ["caught", "other microtask", "tick"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
queueMicrotask(() => {
  process.nextTick(() => console.log('tick'));
  throw new Error('on purpose');
});
queueMicrotask(() => console.log('other microtask'));
