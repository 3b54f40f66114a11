/* litmus
version = 2
title = "The store follows dns.lookup"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "dns"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["lookup callback: own"] },
]
*/
const dns = require('node:dns');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  dns.lookup('localhost', say('lookup callback'));
});
