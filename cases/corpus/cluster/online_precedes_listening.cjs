/* litmus
version = 3
title = "online precedes listening, and the worker has each before the cluster"
source = "Node docs, cluster: events 'online' and 'listening'; lib/internal/cluster/primary.js"
needs = ["node", "children", "cluster", "tcp", "unix"]
engine = "node"
no_other_order = "The worker's messages come through one pipe in the order of sending, and one call emits each on the worker and the cluster."

[[witnessed]]
node = ["20.20.2", "22.24.0"]
complete = true
orders = [
  { lines = ["worker online", "cluster online", "worker listening", "cluster listening"] },
]

[[witnessed]]
node = ["24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["worker online", "cluster online", "worker listening", "cluster listening"] },
]
*/
const cluster = require('node:cluster');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (cluster.isPrimary) {
  const worker = cluster.fork();
  watch('cluster', cluster, 'online', 'listening');
  watch('worker', worker, 'online', 'listening');
  worker.on('listening', () => worker.send('enough'));
} else {
  require('node:net').createServer().listen(0, '127.0.0.1');
  process.on('message', () => process.exit());
}
