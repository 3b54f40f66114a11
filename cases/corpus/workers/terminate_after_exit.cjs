/* litmus
version = 2
title = "terminate() after exit settles in a microtask"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick", "terminate settled", "promise", "immediate"] },
]
*/
const { Worker, isMainThread } = require('node:worker_threads');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('exit', () => setImmediate(() => {
    worker.terminate().then(() => console.log('terminate settled'));
    probe();
    setImmediate(() => console.log('immediate'));
  }));
}
