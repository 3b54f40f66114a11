/* litmus
version = 2
title = "disconnect() takes effect at once, and its event follows in the drain"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned false", "child disconnect", "tick", "promise", "child exit"] },
]
*/
const { fork } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (process.argv[2] === 'child') {
  process.on('message', () => {});
  process.send('ready');
} else {
  const child = fork(__filename, ['child'], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  watch('child', child, 'disconnect', 'exit');
  child.once('message', () => setImmediate(() => {
    child.disconnect();
    console.log('returned', child.connected);
    probe();
  }));
}
