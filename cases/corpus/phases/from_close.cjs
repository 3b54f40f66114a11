/* litmus
version = 1
title = "From a close listener, an overdue timer precedes an immediate"
rules = ["close-follows-check"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "net", "unix"]

[[order]]
lines = ["close", "timer", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

net
  .connect('absent.sock')
  .on('close', () => {
    console.log('close');
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timer'), 1);
    for (const end = Date.now() + 5; Date.now() < end;);
  })
  .destroy();
