/* litmus
version = 3
title = "after is called before the ticks and promise jobs that its callback queued"
source = "Node docs, async_hooks: before, after; lib/internal/timers.js, processImmediate"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["hook before", "immediate", "hook after", "tick", "promise"] },
]
*/
const { createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
let watched;
createHook({
  init: (id, type) => type === 'Immediate' && (watched ??= id),
  before: (id) => id === watched && log('hook before'),
  after: (id) => id === watched && log('hook after'),
}).enable();
setImmediate(() => {
  log('immediate');
  process.nextTick(() => log('tick'));
  Promise.resolve().then(() => log('promise'));
});
