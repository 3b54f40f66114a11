/* litmus
version = 3
title = "A file request's after precedes the ticks of its callback"
source = "Node docs, async_hooks: type; src/api/callback.cc, InternalCallbackScope::Close"
needs = ["node", "async-hooks", "fs"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["hook before", "access", "hook after", "tick"] },
]
*/
const { createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
let watched;
createHook({
  init: (id, type) => type === 'FSREQCALLBACK' && (watched ??= id),
  before: (id) => id === watched && log('hook before'),
  after: (id) => id === watched && log('hook after'),
}).enable();
require('node:fs').access(__filename, () => {
  log('access');
  process.nextTick(() => log('tick'));
});
