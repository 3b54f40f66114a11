/* litmus
version = 2
title = "stdin finishes before a child that waits for its end exits"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"
no_other_order = "The shutdown calls back in the iteration that makes it, before a poll can see the exit."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["tick", "promise", "stdin finish", "child exit"] },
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
watch('stdin', child.stdin.end('x'), 'finish');
watch('child', child, 'exit');
probe();
