/* litmus
version = 2
title = "A missing file gives error, then exit"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "worker error", "worker exit"] },
]
*/
const { Worker } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const worker = new Worker(`${__dirname}/absent.cjs`);
watch('worker', worker, 'error', 'exit');
console.log('returned');
