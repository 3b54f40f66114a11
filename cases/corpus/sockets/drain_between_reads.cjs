/* litmus
version = 1
title = "Ticks and microtasks run between the reads of two sockets"
rules = ["socket-drain-between"]
source = "Node, src/api/callback.cc, InternalCallbackScope::Close"
needs = ["node", "sockets", "unix"]

[[order]]
lines = ["data", "promise", "data", "promise"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const peers = [];
const server = net.createServer((socket) => {
  if (peers.push(socket) < 2) return;
  server.close();
  setImmediate(() => peers.forEach((peer) => peer.end('x')));
});
server.listen('server.sock', () => {
  for (let count = 0; count < 2; count++) {
    net.connect('server.sock').on('data', () => {
      console.log('data');
      Promise.resolve().then(() => console.log('promise'));
    });
  }
});
