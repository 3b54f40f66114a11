/* litmus
version = 2
title = "exitCode is set by the time of exit, and not before"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["child spawn: null", "child exit: 3", "child close: 3"] },
]
*/
const { spawn } = require('node:child_process');
const child = spawn('sh', ['-c', 'exit 3'], { stdio: 'ignore' });
for (const event of ['spawn', 'exit', 'close']) child.on(event, () => console.log(`child ${event}:`, child.exitCode));
