/* litmus
version = 3
title = "runInAsyncScope() calls its hooks at once, innermost after first, and runs no tick"
source = "Node docs, async_context: asyncResource.runInAsyncScope(); lib/async_hooks.js"
needs = ["node", "async-hooks"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["hook before: outer", "hook before: inner", "hook after: inner", "hook after: outer", "returned", "tick"] },
]
*/
const { AsyncResource, createHook } = require('node:async_hooks');
// console.log would make resources of its own.
const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
const names = new Map();
createHook({
  before: (id) => names.has(id) && log(`hook before: ${names.get(id)}`),
  after: (id) => names.has(id) && log(`hook after: ${names.get(id)}`),
}).enable();
const [outer, inner] = [new AsyncResource('outer'), new AsyncResource('inner')];
names.set(outer.asyncId(), 'outer').set(inner.asyncId(), 'inner');
outer.runInAsyncScope(() => inner.runInAsyncScope(() => process.nextTick(() => log('tick'))));
log('returned');
