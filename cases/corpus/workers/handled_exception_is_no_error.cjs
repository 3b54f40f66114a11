/* litmus
version = 2
title = "A worker's own uncaughtException listener keeps the error from its parent"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
note = "Up to 24, a Node without its start-up snapshot tells a worker of the error twice. conda-forge builds it so, and --no-node-snapshot shows it."
engine = "node"
no_other_order = "exit is emitted only after both ports have been emptied."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.24.0", "26.10.0"]
complete = false
orders = [
  { lines = ["caught", "worker exit"] },
]

[[witnessed]]
node = ["24.16.0"]
complete = false
orders = [
  { lines = ["caught", "worker exit"] },
  { lines = ["caught", "caught", "worker exit"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (message) => console.log(message));
  watch('worker', worker, 'error', 'exit');
} else {
  process.on('uncaughtException', () => parentPort.postMessage('caught'));
  setImmediate(() => {
    throw new Error('own');
  });
}
