/* litmus
version = 3
title = "A tick runs under an id of its own, and its trigger is the callback that queued it"
source = "Node docs, async_hooks: executionAsyncId(), triggerAsyncId()"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick: true true"] },
]
*/
const { executionAsyncId, triggerAsyncId } = require('node:async_hooks');
setImmediate(() => {
  const id = executionAsyncId();
  process.nextTick(() => console.log('tick:', executionAsyncId() !== id, triggerAsyncId() === id));
});
