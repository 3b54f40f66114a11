/* litmus
version = 3
title = "The cluster hears a message before the worker's own listeners, with no drain between"
source = "lib/internal/cluster/primary.js, cluster.fork"
needs = ["node", "children", "cluster", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["worker online", "cluster message", "worker message", "tick", "promise"] },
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
  watch('worker', worker, 'online', 'message');
  watch('cluster', cluster.on('message', probe), 'message');
  worker.on('message', () => worker.process.kill('SIGKILL'));
} else {
  process.send('ready');
}
