/* litmus
version = 3
title = "scheduler.yield is an immediate"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "busy-wait", "timers-promises"]

[[order]]
lines = ["timer", "before", "yield", "after"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { scheduler } = require('timers/promises');

setImmediate(() => console.log('before'));
scheduler.yield().then(() => console.log('yield'));
setImmediate(() => console.log('after'));
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
