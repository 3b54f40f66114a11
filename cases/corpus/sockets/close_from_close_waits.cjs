/* litmus
version = 1
title = "A handle closed during the close phase waits for the next one"
rules = ["close-is-last-in-first-out", "close-follows-check"]
source = "libuv, src/unix/core.c, uv__make_close_pending"
needs = ["node", "net", "unix"]

[[order]]
lines = ["first close", "immediate", "second close"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

net
  .connect('absent.sock')
  .on('close', () => {
    console.log('first close');
    net
      .connect('absent.sock')
      .on('close', () => console.log('second close'))
      .destroy();
    setImmediate(() => console.log('immediate'));
  })
  .destroy();
