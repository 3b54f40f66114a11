/* litmus
version = 2
title = "An aborted execFile calls back during abort()"
source = "Node docs, child_process.execFile(); lib/child_process.js"
needs = ["node", "abort-signal", "children", "unix"]
engine = "node"
no_other_order = "The callback is synchronous, and close waits for exit."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["exec callback: AbortError", "returned", "child exit", "child close"] },
]
*/
const { execFile } = require('node:child_process');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const controller = new AbortController();
const child = execFile('sleep', ['9'], { signal: controller.signal }, (error) => console.log('exec callback:', error.name));
watch('child', child, 'exit', 'close');
controller.abort();
console.log('returned');
