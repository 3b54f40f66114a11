/* litmus
version = 3
title = "Aborting a sleep clears its timer and rejects in the same drain"
rules = ["abort-is-synchronous"]
source = "Node docs, globals: AbortSignal"
needs = ["node", "abort-signal", "timers-promises"]

[[order]]
lines = ["aborted", "tick", "AbortError", "immediate"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setTimeout: sleep } = require('timers/promises');

const controller = new AbortController();
sleep(1, 'value', { signal: controller.signal }).then(
  () => console.log('sleep'),
  (error) => console.log(error.name),
);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
controller.abort();
console.log('aborted');
