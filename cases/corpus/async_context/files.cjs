/* litmus
version = 2
title = "The store follows fs callbacks and promises"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "fs"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["readFile callback: own", "stat promise: own"] },
]
*/
const fs = require('node:fs');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  fs.readFile(__filename, () => {
    say('readFile callback')();
    fs.promises.stat('.').then(say('stat promise'));
  });
});
