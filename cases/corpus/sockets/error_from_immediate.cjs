/* litmus
version = 1
title = "An error deferred in the check phase waits behind the next timers"
rules = ["pending-precedes-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "net", "unix"]

[[order]]
lines = ["timer", "error", "immediate", "close"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

setImmediate(() => {
  net
    .connect('absent.sock')
    .on('error', () => console.log('error'))
    .on('close', () => console.log('close'));
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
