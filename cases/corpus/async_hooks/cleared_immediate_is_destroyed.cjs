/* litmus
version = 3
title = "A cleared immediate gets its destroy hook, and no before"
source = "lib/timers.js, clearImmediate; denoland/deno#34079"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["hook init", "returned", "hook destroy", "second immediate"] },
]
*/
const { createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
let watched;
createHook({
  init(id, type) {
    if (type !== 'Immediate' || watched) return;
    watched = id;
    log('hook init');
  },
  before: (id) => id === watched && log('hook before'),
  destroy: (id) => id === watched && log('hook destroy'),
}).enable();
clearImmediate(setImmediate(() => log('never')));
log('returned');
setImmediate(() => setImmediate(() => log('second immediate')));
