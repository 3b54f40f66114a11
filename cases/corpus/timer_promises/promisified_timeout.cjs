/* litmus
version = 3
title = "util.promisify(setTimeout) is a timer that resolves a promise"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "busy-wait"]

[[order]]
on = ["node@12.."]
lines = ["before", "sleep", "after"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["before", "after", "sleep"]
seen = ["node@10"]
*/
const util = require('util');

setTimeout(() => console.log('before'), 1);
util.promisify(setTimeout)(1, 'sleep').then(console.log);
setTimeout(() => console.log('after'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
