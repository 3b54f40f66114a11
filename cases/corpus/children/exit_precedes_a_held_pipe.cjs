/* litmus
version = 2
title = "exit does not wait for a pipe that a grandchild holds"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"
no_other_order = "The grandchild holds stdout open until the exit listener lets it go."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["child exit", "stdout end", "child close"] },
]
*/
const { spawn } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const child = spawn('sh', ['-c', 'cat <&3 &'], { stdio: ['ignore', 'pipe', 'ignore', 'pipe'] });
watch('stdout', child.stdout.resume(), 'end');
watch('child', child, 'exit', 'close');
child.on('exit', () => child.stdio[3].end());
