/* litmus
version = 2
title = "The store follows a timer, an interval and an immediate"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["timeout: own", "interval: own", "immediate: own"] },
]
*/
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  setTimeout(() => {
    say('timeout')();
    const interval = setInterval(() => {
      clearInterval(interval);
      say('interval')();
      setImmediate(say('immediate'));
    }, 1);
  }, 1);
});
