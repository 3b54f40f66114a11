/* litmus
version = 3
title = "A sleep with a signal still resumes before the next timer"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "abort-signal", "busy-wait", "timers-promises"]

[[order]]
lines = ["before", "sleep", "after"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setTimeout: sleep } = require('timers/promises');

const { signal } = new AbortController();
setTimeout(() => console.log('before'), 1);
sleep(1, 'value', { signal }).then(() => console.log('sleep'));
setTimeout(() => console.log('after'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
