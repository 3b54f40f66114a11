/* litmus
version = 3
title = "A job that is done precedes an immediate that was set before it"
rules = ["check-follows-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["stat", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

setImmediate(() => console.log('immediate'));
fs.stat(__filename, () => console.log('stat'));
for (const end = Date.now() + 20; Date.now() < end;);
