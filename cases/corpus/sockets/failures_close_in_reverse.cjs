/* litmus
version = 1
title = "Sockets that fail in order close in reverse"
rules = ["close-is-last-in-first-out"]
source = "libuv, src/unix/core.c, uv__make_close_pending"
needs = ["node", "net", "unix"]

[[order]]
lines = ["error one", "error two", "close two", "close one"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

for (const name of ['one', 'two']) {
  net
    .connect('absent.sock')
    .on('error', () => console.log(`error ${name}`))
    .on('close', () => console.log(`close ${name}`));
}
