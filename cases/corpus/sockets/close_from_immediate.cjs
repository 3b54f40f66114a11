/* litmus
version = 1
title = "A socket destroyed by an immediate closes before the next timers"
rules = ["close-follows-check"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "net", "unix"]

[[order]]
lines = ["other immediate", "close", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

setImmediate(() => {
  setTimeout(() => console.log('timer'), 1);
  net
    .connect('absent.sock')
    .on('close', () => console.log('close'))
    .destroy();
  for (const end = Date.now() + 5; Date.now() < end;);
});
setImmediate(() => console.log('other immediate'));
