/* litmus
version = 3
title = "From an immediate, the next iteration runs timers, I/O and immediates"
rules = ["immediate-nested-waits", "check-follows-poll"]
source = "Node docs, timers: setImmediate()"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["timer", "stat", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

setImmediate(() => {
  setImmediate(() => console.log('immediate'));
  fs.stat(__filename, () => console.log('stat'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 20; Date.now() < end;);
});
