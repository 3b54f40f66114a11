/* litmus
version = 1
title = "Two waiting clients are accepted in two polls, and before libuv 1.45 in one"
rules = ["one-accept-a-poll"]
source = "libuv, src/unix/stream.c, uv__server_io"
needs = ["node", "sockets", "unix"]

[[order]]
on = ["libuv@..1.44"]
lines = ["connection 1", "connection 2", "immediate"]
seen = ["node@18"]

[[order]]
on = ["libuv@1.45.."]
lines = ["connection 1", "immediate", "connection 2"]
seen = ["node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

let accepted = 0;
const server = net.createServer((socket) => {
  console.log(`connection ${++accepted}`);
  if (accepted === 1) setImmediate(() => console.log('immediate'));
  else server.close();
  socket.destroy();
});
server.listen('server.sock', () => {
  net.connect('server.sock').resume();
  net.connect('server.sock').resume();
});
