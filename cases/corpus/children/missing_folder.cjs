/* litmus
version = 2
title = "A missing folder gives an error, and no spawn"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "child error: ENOENT", "child close"] },
]
*/
const { spawn } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const child = spawn('true', { cwd: 'absent', stdio: 'ignore' });
child.on('error', (error) => console.log('child error:', error.code));
watch('child', child, 'spawn', 'exit', 'close');
console.log('returned');
