/* litmus
version = 2
title = "The callback of a small write to a child is a tick"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"
no_other_order = "A small write completes at once, so every line comes from the first drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["child spawn", "stdin written", "tick", "promise"] },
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
const child = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] });
watch('child', child, 'spawn');
child.stdin.write('x', () => console.log('stdin written'));
probe();
setImmediate(() => child.stdin.end());
