/* litmus
version = 2
title = "Standard error is read before the child closes"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stderr data", "stderr end", "child close"] },
]
*/
const { spawn } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const child = spawn('sh', ['-c', 'printf x >&2']);
watch('stderr', child.stderr, 'data', 'end');
watch('child', child, 'close');
