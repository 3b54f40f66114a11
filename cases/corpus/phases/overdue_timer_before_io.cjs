/* litmus
version = 3
title = "An overdue timer precedes a job that finished before it was set"
rules = ["loop-opens-with-timers"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["timer", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => console.log('stat'));
for (const end = Date.now() + 10; Date.now() < end;);
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
