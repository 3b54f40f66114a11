/* litmus
version = 1
title = "A peer that hangs up ends the stream in the poll of its last bytes, until libuv 1.52"
rules = ["hang-up-follows-last-read"]
source = "libuv, src/unix/stream.c, uv__stream_io"
needs = ["node", "sockets", "unix"]

[[order]]
on = ["libuv@..1.51"]
lines = ["data", "end", "immediate"]
seen = ["node@18", "node@20", "node@22"]

[[order]]
on = ["libuv@1.52.."]
lines = ["data", "immediate", "end"]
seen = ["node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.write('x');
  socket.destroy();
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock');
  client.on('data', () => {
    console.log('data');
    setImmediate(() => console.log('immediate'));
  });
  client.on('end', () => console.log('end'));
});
