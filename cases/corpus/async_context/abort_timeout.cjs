/* litmus
version = 2
title = "The store follows AbortSignal.timeout"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "abort-signal", "async-context"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["signal abort: own"] },
]
*/
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  // A signal that nothing holds may be collected, and its timer keeps no loop alive.
  const alive = setInterval(() => signal, 9000);
  const signal = AbortSignal.timeout(1);
  signal.onabort = () => {
    say('signal abort')();
    clearInterval(alive);
  };
});
