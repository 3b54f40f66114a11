/* litmus
version = 3
title = "emitDestroy() calls the hook from the loop, after the drain and before an immediate"
source = "Node docs, async_context: asyncResource.emitDestroy(); src/async_wrap.cc, EmitDestroy"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "promise", "hook destroy", "immediate"] },
]
*/
const { AsyncResource, createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
let watched;
createHook({ destroy: (id) => id === watched && log('hook destroy') }).enable();
const resource = new AsyncResource('own');
watched = resource.asyncId();
setImmediate(() => log('immediate'));
resource.emitDestroy();
log('returned');
process.nextTick(() => log('tick'));
Promise.resolve().then(() => log('promise'));
