/* litmus
version = 2
title = "Every message of a forked child comes before its close"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"
no_other_order = "One channel carries the messages in order, and close waits for its end."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["child spawn", "child message: 1", "child message: 2", "child close"] },
]
*/
const { fork } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
if (process.argv[2] === 'child') {
  process.send(1);
  process.send(2, () => process.disconnect());
} else {
  const child = fork(__filename, ['child'], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  child.on('message', (message) => console.log('child message:', message));
  watch('child', child, 'spawn', 'close');
}
