/* litmus
version = 2
title = "The process's worker event is a tick"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "process worker", "tick", "promise"] },
]
*/
const { Worker } = require('node:worker_threads');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
process.on('worker', () => console.log('process worker'));
new Worker('', { eval: true });
console.log('returned');
probe();
