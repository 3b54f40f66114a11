/* litmus
version = 2
title = "A child's stdout closes after the ticks and immediates of its end"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stdout end", "tick", "promise", "immediate", "stdout close"] },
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
const { stdout } = spawn('true', { stdio: ['ignore', 'pipe', 'ignore'] });
stdout.resume().on('end', () => {
  probe();
  setImmediate(() => console.log('immediate'));
});
watch('stdout', stdout, 'end', 'close');
