/* litmus
version = 2
title = "A reaction has the store of then(), not of resolve()"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["promise: reader"] },
]
*/
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
let resolve;
const promise = new Promise((own) => (resolve = own));
storage.run('reader', () => promise.then(say('promise')));
storage.run('writer', resolve);
