/* litmus
version = 2
title = "An unhandledRejection listener has the store of the promise"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "process-events"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["rejection listener: own"] },
]
*/
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  Promise.reject(new Error('own'));
});
process.on('unhandledRejection', say('rejection listener'));
