/* litmus
version = 3
title = "A tick queued by a promise job waits for the whole promise chain"
rules = ["microtasks-run-out"]
source = "Node, lib/internal/process/task_queues.js, processTicksAndRejections"
needs = ["node"]

[[order]]
lines = ["first", "second", "third", "tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve()
  .then(() => {
    console.log('first');
    process.nextTick(() => console.log('tick'));
  })
  .then(() => console.log('second'))
  .then(() => console.log('third'));
