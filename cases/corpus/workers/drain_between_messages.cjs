/* litmus
version = 2
title = "Ticks and microtasks run after each message"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"
no_other_order = "The worker lives until both were heard, so each is a callback of its own."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["worker message", "tick", "promise", "worker message", "tick", "promise"] },
]
*/
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  watch('worker', worker, 'message');
  worker.on('message', probe);
  worker.on('message', (message) => message === 2 && worker.postMessage('stop'));
} else {
  parentPort.once('message', () => {});
  parentPort.postMessage(1);
  parentPort.postMessage(2);
}
