/* litmus
version = 2
title = "An uncaughtException listener has the store of the callback that threw"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "process-events"]
engine = "node"
no_other_order = "There is one callback, and its throw calls the one listener."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["exception listener: own"] },
]
*/
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  setImmediate(() => {
    throw new Error('own');
  });
});
process.on('uncaughtException', say('exception listener'));
