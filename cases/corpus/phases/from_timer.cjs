/* litmus
version = 3
title = "From a timer, I/O and immediates precede the next timers phase"
rules = ["check-follows-poll", "timer-now-is-frozen"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["stat", "immediate", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

setTimeout(() => {
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  fs.stat(__filename, () => console.log('stat'));
  for (const end = Date.now() + 20; Date.now() < end;);
}, 1);
