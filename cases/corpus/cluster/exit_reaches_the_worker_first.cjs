/* litmus
version = 3
title = "A worker has its exit before the cluster does, and is dead by then"
source = "Node docs, cluster: event 'exit', worker.isDead(); lib/internal/cluster/primary.js"
needs = ["node", "children", "cluster", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["worker exit: 3 true", "cluster exit", "tick", "promise"] },
]
*/
const cluster = require('node:cluster');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (cluster.isPrimary) {
  const worker = cluster.fork();
  cluster.on('exit', () => console.log('cluster exit'));
  worker.on('exit', (code) => {
    console.log('worker exit:', code, worker.isDead());
    probe();
  });
} else {
  process.exit(3);
}
