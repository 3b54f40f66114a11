/* litmus
version = 3
title = "A sleep with an aborted signal is rejected at once"
rules = ["abort-is-synchronous"]
source = "Node docs, globals: AbortSignal"
needs = ["node", "abort-signal", "timers-promises"]

[[order]]
lines = ["rejected", "hop 1"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setTimeout: sleep } = require('timers/promises');

sleep(10, 'value', { signal: AbortSignal.abort() }).catch(() => console.log('rejected'));
Promise.resolve().then(() => console.log('hop 1'));
