/* litmus
version = 3
title = "With no workers, the callback of disconnect() is a tick"
source = "lib/internal/cluster/primary.js, cluster.disconnect"
needs = ["node", "cluster"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "disconnect callback", "tick", "promise"] },
]
*/
const cluster = require('node:cluster');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
cluster.disconnect(() => console.log('disconnect callback'));
console.log('returned');
probe();
