/* litmus
version = 2
title = "A worker's piped stdout has its data, then its end"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "One stream ends after its data."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["stdout data", "stdout end"] },
]
*/
const { Worker, isMainThread } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (isMainThread) {
  const worker = new Worker(__filename, { stdout: true });
  watch('stdout', worker.stdout, 'data', 'end');
} else {
  process.stdout.write('x');
}
