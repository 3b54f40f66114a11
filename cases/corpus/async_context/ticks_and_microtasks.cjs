/* litmus
version = 2
title = "The store follows ticks, promise jobs and microtasks"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["main: undefined", "tick: own", "promise: own", "microtask: own"] },
]
*/
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  process.nextTick(say('tick'));
  Promise.resolve().then(say('promise'));
  queueMicrotask(say('microtask'));
});
say('main')();
