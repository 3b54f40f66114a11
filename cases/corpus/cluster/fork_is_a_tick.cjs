/* litmus
version = 3
title = "The fork event is a tick, after that of setup"
source = "Node docs, cluster: event 'fork'; lib/internal/cluster/primary.js, cluster.fork"
needs = ["node", "children", "cluster", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "cluster setup", "cluster fork", "tick", "promise"] },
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
  watch('cluster', cluster, 'setup', 'fork');
  cluster.fork();
  console.log('returned');
  probe();
} else {
  process.exit();
}
