/* litmus
version = 3
title = "From an I/O callback, immediates precede timers and further I/O"
rules = ["check-follows-poll", "pool-batch-is-taken-once"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["immediate", "timer", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => {
  fs.stat(__filename, () => console.log('stat'));
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 20; Date.now() < end;);
});
