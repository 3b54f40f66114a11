/* litmus
version = 2
title = "enterWith() reaches the ticks of its callback, and not the next immediate"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick: first", "immediate: undefined"] },
]
*/
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
setImmediate(() => {
  storage.enterWith('first');
  process.nextTick(say('tick'));
});
setImmediate(say('immediate'));
