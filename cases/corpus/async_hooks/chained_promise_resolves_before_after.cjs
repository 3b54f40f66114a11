/* litmus
version = 3
title = "A then callback runs between before and after, and its promise resolves before after"
source = "Node docs, async_hooks: promiseResolve"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "hook before", "promise", "hook promiseResolve", "hook after", "next promise"] },
]
*/
const { createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
const first = Promise.resolve();
let watched;
createHook({
  init: (id, type) => type === 'PROMISE' && (watched ??= id),
  before: (id) => id === watched && log('hook before'),
  promiseResolve: (id) => id === watched && log('hook promiseResolve'),
  after: (id) => id === watched && log('hook after'),
}).enable();
first.then(() => log('promise')).then(() => log('next promise'));
log('returned');
