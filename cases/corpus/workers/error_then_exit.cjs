/* litmus
version = 2
title = "An uncaught exception gives error, then exit with 1"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["worker online", "worker error", "worker exit: 1"] },
]
*/
const { Worker, isMainThread } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  watch('worker', worker, 'online', 'error');
  worker.on('exit', (code) => console.log('worker exit:', code));
} else {
  throw new Error('own');
}
