/* litmus
version = 2
title = "A worker emits beforeExit, then exit, before its parent hears of it"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "The worker runs these in one fixed order, and one port carries them in that order. exit is emitted only after both ports have been emptied."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["inner beforeExit", "inner exit", "worker exit"] },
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
  process.once('beforeExit', () => parentPort.postMessage('inner beforeExit'));
  process.on('exit', () => parentPort.postMessage('inner exit'));
}
