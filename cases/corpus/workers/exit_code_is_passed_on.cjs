/* litmus
version = 2
title = "exitCode reaches the parent"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["worker exit: 5", "tick", "promise"] },
]
*/
const { Worker, isMainThread } = require('node:worker_threads');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('exit', (code) => console.log('worker exit:', code));
  worker.on('exit', probe);
} else {
  process.exitCode = 5;
}
