/* litmus
version = 3
title = "The setup event is a tick"
source = "Node docs, cluster: event 'setup'; lib/internal/cluster/primary.js, setupPrimary"
needs = ["node", "cluster"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "cluster setup", "tick", "promise"] },
]
*/
const cluster = require('node:cluster');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
cluster.on('setup', () => console.log('cluster setup'));
cluster.setupPrimary();
console.log('returned');
probe();
