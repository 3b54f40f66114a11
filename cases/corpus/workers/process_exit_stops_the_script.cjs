/* litmus
version = 2
title = "process.exit() stops a worker at once, after its exit listeners"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["inner exit", "worker exit"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (message) => console.log(message));
  watch('worker', worker, 'exit');
} else {
  process.on('exit', () => parentPort.postMessage('inner exit'));
  process.nextTick(() => parentPort.postMessage('tick'));
  process.exit(0);
  parentPort.postMessage('returned');
}
