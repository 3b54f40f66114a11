/* litmus
version = 2
title = "The callback of send() is a tick"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "send callback", "tick", "promise", "immediate"] },
]
*/
const { fork } = require('node:child_process');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (process.argv[2] === 'child') {
  process.once('message', () => process.disconnect());
} else {
  const child = fork(__filename, ['child'], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  child.send('go', () => console.log('send callback'));
  console.log('returned');
  probe();
  setImmediate(() => console.log('immediate'));
}
