/* litmus
version = 2
title = "The promise of terminate() settles after the exit listeners"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "The worker lives until it is terminated, and the promise is resolved by the exit event."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["tick", "promise", "worker exit: 1", "terminate settled: 1"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('exit', (code) => console.log('worker exit:', code));
  worker.once('message', () => {
    worker.terminate().then((code) => console.log('terminate settled:', code));
    probe();
  });
} else {
  parentPort.on('message', () => {});
  parentPort.postMessage('ready');
}
