/* litmus
version = 3
title = "An interval has before and after for each call, and one destroy"
source = "Node docs, async_hooks: before; lib/internal/timers.js, listOnTimeout"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["hook before", "interval", "hook after", "hook before", "interval", "hook after", "hook destroy", "immediate"] },
]
*/
const { createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
let watched;
createHook({
  init: (id, type) => type === 'Timeout' && (watched ??= id),
  before: (id) => id === watched && log('hook before'),
  after: (id) => id === watched && log('hook after'),
  destroy: (id) => id === watched && log('hook destroy'),
}).enable();
let calls = 0;
const interval = setInterval(() => {
  log('interval');
  if (++calls < 2) return;
  clearInterval(interval);
  setImmediate(() => log('immediate'));
}, 1);
