/* litmus
version = 3
title = "An awaited sleep resumes between the timers around it"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "busy-wait", "timers-promises"]

[[order]]
lines = ["before", "sleep", "after"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setTimeout: sleep } = require('timers/promises');

setTimeout(() => console.log('before'), 1);
sleep(1).then(() => console.log('sleep'));
setTimeout(() => console.log('after'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
