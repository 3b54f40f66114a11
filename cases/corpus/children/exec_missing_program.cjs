/* litmus
version = 2
title = "execFile calls back before the error listeners"
source = "Node docs, child_process.execFile(); lib/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["exec callback: ENOENT", "child error", "tick", "promise", "child close"] },
]
*/
const { execFile } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const child = execFile('./absent', (error) => console.log('exec callback:', error.code));
watch('child', child, 'error', 'close');
probe();
