/* litmus
version = 3
title = "The process does not wait for a sleep with ref: false"
rules = ["unref-timer-lets-loop-end", "timer-promises-are-timers"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "timers-promises"]

[[order]]
lines = ["main"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setTimeout: sleep } = require('timers/promises');

sleep(10, 'value', { ref: false }).then(() => console.log('sleep'));
console.log('main');
