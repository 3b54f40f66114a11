/* litmus
version = 1
title = "Ticks run between two close callbacks"
rules = ["close-is-last-in-first-out"]
source = "libuv, src/unix/core.c, uv__make_close_pending"
needs = ["node", "net", "unix"]

[[order]]
lines = ["close two", "tick", "close one", "tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

for (const name of ['one', 'two']) {
  net
    .connect('absent.sock')
    .on('close', () => {
      console.log(`close ${name}`);
      process.nextTick(() => console.log('tick'));
    })
    .destroy();
}
