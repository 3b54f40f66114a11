/* litmus
version = 2
title = "A send() after disconnect() fails in a tick"
source = "Node docs, child_process.ChildProcess; lib/internal/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "send callback: ERR_IPC_CHANNEL_CLOSED", "tick", "promise"] },
]
*/
const { fork } = require('node:child_process');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
if (process.argv[2] === 'child') {
  process.on('message', () => {});
  process.send('ready');
} else {
  const child = fork(__filename, ['child'], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  child.once('message', () => setImmediate(() => {
    child.disconnect();
    child.send('late', (error) => console.log('send callback:', error.code));
    console.log('returned');
    probe();
  }));
}
