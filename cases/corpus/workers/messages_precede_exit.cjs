/* litmus
version = 2
title = "Every message comes before exit"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["worker message: 1", "worker message: 2", "worker exit"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (message) => console.log('worker message:', message));
  watch('worker', worker, 'exit');
} else {
  parentPort.postMessage(1);
  parentPort.postMessage(2);
}
