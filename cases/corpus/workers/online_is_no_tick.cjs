/* litmus
version = 2
title = "online comes from the loop, after the first drain"
source = "Node docs, worker_threads.Worker; lib/internal/worker.js"
needs = ["node", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick", "promise", "worker online"] },
]
*/
const { Worker, isMainThread } = require('node:worker_threads');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (isMainThread) {
  const worker = new Worker(__filename);
  watch('worker', worker, 'online');
  probe();
}
