/* litmus
version = 3
title = "A small write calls back in a tick, and its socket closes in the close phase"
rules = ["write-is-tried-at-once", "socket-closes-with-its-handle", "close-follows-check"]
source = "Node, lib/internal/stream_base_commons.js"
needs = ["node", "sockets"]

[[order]]
lines = ["written", "tick", "promise", "immediate", "close"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.on('error', () => {}).resume();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    client.write('x', () => {
      console.log('written');
      client.destroy();
      setImmediate(() => console.log('immediate'));
    });
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('promise'));
  });
  client.on('close', () => console.log('close'));
});
