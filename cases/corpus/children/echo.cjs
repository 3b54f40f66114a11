/* litmus
version = 2
title = "A child answers after it spawns and before it closes"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"
no_other_order = "The child exits only once its answer has been heard."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["child spawn", "stdout data", "child exit", "child close"] },
]
*/
const { spawn } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const child = spawn('cat');
watch('child', child, 'spawn', 'exit', 'close');
watch('stdout', child.stdout, 'data');
child.stdout.once('data', () => child.stdin.end());
child.stdin.write('x');
