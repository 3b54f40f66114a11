/* litmus
version = 2
title = "The callback of execFile comes after exit, as the first close listener"
source = "Node docs, child_process.execFile(); lib/child_process.js"
needs = ["node", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["child exit", "exec callback", "child close", "tick", "promise"] },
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
const child = execFile('true', () => {
  console.log('exec callback');
  probe();
});
watch('child', child, 'exit', 'close');
