/* litmus
version = 2
title = "A message that is posted early waits for its listener"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "The worker runs these in one fixed order, and one port carries them in that order."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["immediate", "early message"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (message) => console.log(message));
  worker.postMessage('early message');
} else {
  setImmediate(() => {
    parentPort.postMessage('immediate');
    parentPort.once('message', (message) => parentPort.postMessage(message));
  });
}
