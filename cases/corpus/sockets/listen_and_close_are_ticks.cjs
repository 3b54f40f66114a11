/* litmus
version = 3
title = "A server with no connections listens and closes in ticks"
rules = ["listening-is-a-tick", "listen-looks-up-its-host", "server-close-is-a-tick"]
source = "Node, lib/net.js"
needs = ["node", "sockets"]

[[order]]
lines = ["first tick", "listening", "closed", "second tick", "promise", "immediate"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer();
server.listen(0, '127.0.0.1', () => {
  console.log('listening');
  server.close(() => console.log('closed'));
  process.nextTick(() => console.log('second tick'));
});
process.nextTick(() => console.log('first tick'));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log('immediate'));
