/* litmus
version = 2
title = "A signal gives the error during abort(), then exit and close"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "abort-signal", "children", "unix"]
engine = "node"
no_other_order = "The child lives until it is killed. The child has no pipes, so close follows exit in the same callback."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["child spawn", "child error", "returned", "child exit", "child close"] },
]
*/
const { spawn } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const controller = new AbortController();
const child = spawn('sleep', ['9'], { stdio: 'ignore', signal: controller.signal });
watch('child', child, 'spawn', 'error', 'exit', 'close');
child.on('spawn', () => {
  controller.abort();
  console.log('returned');
});
