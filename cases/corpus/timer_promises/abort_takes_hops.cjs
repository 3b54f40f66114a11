/* litmus
version = 3
title = "An aborted sleep rejects through a finally, several microtasks late"
rules = ["timer-promises-are-timers", "finally-hops"]
source = "Node, lib/timers/promises.js"
needs = ["node", "abort-signal", "timers-promises"]

[[order]]
lines = ["hop 1", "hop 2", "hop 3", "hop 4", "hop 5", "rejected", "hop 6", "hop 7"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setTimeout: sleep } = require('timers/promises');

const controller = new AbortController();
sleep(10, 'value', { signal: controller.signal }).catch(() => console.log('rejected'));
controller.abort();
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'))
  .then(() => console.log('hop 3'))
  .then(() => console.log('hop 4'))
  .then(() => console.log('hop 5'))
  .then(() => console.log('hop 6'))
  .then(() => console.log('hop 7'));
