/* litmus
version = 3
title = "Ticks follow the read callback and the immediate, all before the timeout"
rules = ["check-follows-poll", "pool-drain-between"]
source = "Blog post B (see docs/claims.md), seventh example"
needs = ["node", "fs"]

[[order]]
lines = ["tick from read", "immediate", "tick from immediate", "timeout"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.readFile(__filename, () => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => {
    console.log('immediate');
    process.nextTick(() => console.log('tick from immediate'));
  });
  process.nextTick(() => console.log('tick from read'));
});
