/* litmus
version = 1
title = "Timers, I/O callbacks, immediates and close callbacks run in that order"
rules = ["loop-opens-with-timers", "check-follows-poll", "close-follows-check"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait", "fs", "net", "unix"]

[[order]]
lines = ["timer", "stat", "immediate", "close"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');
const net = require('net');

net
  .connect('absent.sock')
  .on('close', () => console.log('close'))
  .destroy();
setImmediate(() => console.log('immediate'));
fs.stat(__filename, () => console.log('stat'));
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 20; Date.now() < end;);
