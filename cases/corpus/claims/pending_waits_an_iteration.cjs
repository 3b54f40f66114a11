/* litmus
version = 1
title = "Until libuv 1.44, an error deferred during poll waits for the next iteration"
rules = ["pending-rounds-after-poll"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait", "fs", "net", "unix"]
note = "Outdated: from libuv 1.44 the pending queue is also served straight after poll."

[[order]]
on = ["libuv@1.44.."]
lines = ["error", "immediate", "close", "timer"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["libuv@..1.43"]
lines = ["immediate", "timer", "error", "close"]
seen = ["node@10", "node@12"]
*/
const fs = require('fs');
const net = require('net');

fs.stat(__filename, () => {
  net
    .connect('absent.sock')
    .on('error', () => console.log('error'))
    .on('close', () => console.log('close'));
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 5; Date.now() < end;);
});
