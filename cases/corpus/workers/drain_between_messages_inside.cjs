/* litmus
version = 2
title = "In a worker, ticks run between two messages"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "The worker runs these in one fixed order, and one port carries them in that order."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["inner message 1", "tick", "inner message 2", "tick"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (message) => console.log(message));
  worker.postMessage(1);
  worker.postMessage(2);
} else {
  parentPort.on('message', (message) => {
    parentPort.postMessage(`inner message ${message}`);
    process.nextTick(() => parentPort.postMessage('tick'));
    if (message === 2) parentPort.unref();
  });
}
