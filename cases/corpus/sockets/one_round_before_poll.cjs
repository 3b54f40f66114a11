/* litmus
version = 1
title = "The pending phase before poll takes its queue once"
rules = ["pending-precedes-poll", "pending-rounds-after-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "fs", "net", "unix"]

[[order]]
on = ["libuv@1.44.."]
lines = ["first error", "stat", "second error", "immediate"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["libuv@..1.43"]
lines = ["first error", "stat", "immediate", "second error"]
seen = ["node@10", "node@12"]
*/
const fs = require('fs');
const net = require('net');

net.connect('absent.sock').on('error', () => {
  console.log('first error');
  net.connect('absent.sock').on('error', () => console.log('second error'));
});
fs.stat(__filename, () => console.log('stat'));
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 20; Date.now() < end;);
