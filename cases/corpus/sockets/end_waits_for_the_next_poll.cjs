/* litmus
version = 1
title = "The end of a half-closed stream comes a poll after its last bytes"
rules = ["short-read-ends-the-turn"]
source = "libuv, src/unix/stream.c, uv__read"
needs = ["node", "sockets", "unix"]

[[order]]
lines = ["data", "immediate", "end"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.resume().end('x');
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock');
  client.on('data', () => {
    console.log('data');
    setImmediate(() => console.log('immediate'));
  });
  client.on('end', () => console.log('end'));
});
