/* litmus
version = 3
title = "disconnect() sets exitedAfterDisconnect at once, and its event comes from the loop"
source = "Node docs, cluster: worker.disconnect(), worker.exitedAfterDisconnect"
needs = ["node", "children", "cluster", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned true true", "tick", "promise", "worker disconnect", "cluster disconnect"] },
]
*/
const cluster = require('node:cluster');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (cluster.isPrimary) {
  const worker = cluster.fork();
  watch('worker', worker, 'disconnect');
  watch('cluster', cluster, 'disconnect');
  worker.on('online', () => {
    worker.disconnect();
    console.log('returned', worker.exitedAfterDisconnect, worker.isConnected());
    probe();
  });
}
