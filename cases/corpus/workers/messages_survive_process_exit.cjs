/* litmus
version = 2
title = "Messages come before the exit that process.exit() causes"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["worker message", "worker exit: 7"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  watch('worker', worker, 'message');
  worker.on('exit', (code) => console.log('worker exit:', code));
} else {
  parentPort.postMessage(1);
  process.exit(7);
}
