/* litmus
version = 1
title = "Deferred errors keep their order, with a drain after each"
rules = ["pending-precedes-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "net", "unix"]

[[order]]
lines = ["error one", "tick", "error two", "tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

for (const name of ['one', 'two']) {
  net.connect('absent.sock').on('error', () => {
    console.log(`error ${name}`);
    process.nextTick(() => console.log('tick'));
  });
}
