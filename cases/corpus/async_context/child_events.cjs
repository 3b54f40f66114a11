/* litmus
version = 2
title = "The store follows a child's events"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "children", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["child spawn: own", "child exit: own", "child close: own"] },
]
*/
const { spawn } = require('node:child_process');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  spawn('true').on('spawn', say('child spawn')).on('exit', say('child exit')).on('close', say('child close'));
});
