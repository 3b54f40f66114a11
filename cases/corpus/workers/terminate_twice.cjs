/* litmus
version = 2
title = "Two calls of terminate() give one exit, and settle in order"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "The worker lives until it is terminated, and the promise is resolved by the exit event."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["worker exit", "first settled", "second settled"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  watch('worker', worker, 'exit');
  worker.once('message', () => {
    worker.terminate().then(() => console.log('first settled'));
    worker.terminate().then(() => console.log('second settled'));
  });
} else {
  parentPort.on('message', () => {});
  parentPort.postMessage('ready');
}
