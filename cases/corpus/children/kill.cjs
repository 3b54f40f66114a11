/* litmus
version = 2
title = "kill() returns at once, and exit comes from the loop"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"
no_other_order = "The first drain comes before any poll. The child has no pipes, so close follows exit in the same callback."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["returned true null", "child spawn", "tick", "promise", "child exit: SIGTERM", "child close"] },
]
*/
const { spawn } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const child = spawn('sleep', ['9'], { stdio: 'ignore' });
child.on('exit', (code, signal) => console.log('child exit:', signal));
watch('child', child, 'spawn', 'close');
console.log('returned', child.kill(), child.signalCode);
probe();
