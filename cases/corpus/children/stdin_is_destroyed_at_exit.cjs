/* litmus
version = 2
title = "stdin is destroyed by the time of exit, and closes later"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["child exit: true", "child close", "stdin close"] },
]
*/
const { spawn } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const child = spawn('true', { stdio: ['pipe', 'ignore', 'ignore'] });
child.on('exit', () => console.log('child exit:', child.stdin.destroyed));
watch('stdin', child.stdin, 'close');
watch('child', child, 'close');
