/* litmus
version = 2
title = "beforeExit waits for a worker"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "The worker keeps the loop alive until its exit has been emitted."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["worker exit", "process beforeExit", "process exit"] },
]
*/
const { Worker, isMainThread } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  watch('worker', worker, 'exit');
  watch('process', process, 'beforeExit', 'exit');
} else {
  setTimeout(() => {}, 1);
}
