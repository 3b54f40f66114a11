/* litmus
version = 2
title = "The store follows a worker's events"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "workers"]
engine = "node"
no_other_order = "Each line is caused by the one before."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["worker message: own", "worker exit: own"] },
]
*/
const { Worker } = require('node:worker_threads');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  const worker = new Worker('require("worker_threads").parentPort.postMessage(1)', { eval: true });
  worker.on('message', say('worker message')).on('exit', say('worker exit'));
});
