/* litmus
version = 3
title = "init is called inside the call that makes the resource"
source = "Node docs, async_hooks: init; lib/internal/timers.js, initAsyncResource"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["hook init: Timeout", "hook init: Immediate", "hook init: TickObject", "returned"] },
]
*/
const { createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
const hook = createHook({ init: (id, type) => log(`hook init: ${type}`) }).enable();
clearTimeout(setTimeout(() => {}));
setImmediate(() => {});
process.nextTick(() => {});
hook.disable();
log('returned');
