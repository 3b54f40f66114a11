/* litmus
version = 2
title = "spawnSync runs no tick, microtask or immediate"
source = "Node docs, child_process: synchronous process creation"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "promise", "immediate"] },
]
*/
const { spawnSync } = require('node:child_process');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
probe();
setImmediate(() => console.log('immediate'));
spawnSync('true');
console.log('returned');
