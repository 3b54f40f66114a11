/* litmus
version = 3
title = "scheduler.wait is a timer"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "busy-wait", "timers-promises"]

[[order]]
lines = ["before", "wait", "after"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { scheduler } = require('timers/promises');

setTimeout(() => console.log('before'), 1);
scheduler.wait(1).then(() => console.log('wait'));
setTimeout(() => console.log('after'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
