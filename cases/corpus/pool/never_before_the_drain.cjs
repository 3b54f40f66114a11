/* litmus
version = 3
title = "A finished job waits for ticks and promise jobs"
rules = ["sync-first"]
source = "ECMA-262, Jobs"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["tick", "promise", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => console.log('stat'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
for (const end = Date.now() + 10; Date.now() < end;);
