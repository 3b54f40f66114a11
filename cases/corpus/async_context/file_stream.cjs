/* litmus
version = 2
title = "The store follows a file stream's events"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "fs", "streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stream open: own", "stream close: own"] },
]
*/
const fs = require('node:fs');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  fs.createReadStream(__filename).on('open', say('stream open')).on('close', say('stream close')).resume();
});
