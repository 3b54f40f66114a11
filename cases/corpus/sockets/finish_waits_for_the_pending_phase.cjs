/* litmus
version = 3
title = "finish follows the microtasks of end()'s caller, and from libuv 1.44 precedes its immediate"
rules = ["shutdown-is-pending", "pending-rounds-after-poll"]
source = "libuv, src/unix/stream.c, uv_shutdown"
needs = ["node", "sockets"]

[[order]]
on = ["libuv@1.44.."]
lines = ["promise", "finish", "immediate"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["libuv@..1.43"]
lines = ["promise", "immediate", "finish"]
seen = ["node@18+libuv@1.43"]
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.resume();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    setImmediate(() => console.log('immediate'));
    client.end(() => console.log('finish'));
    Promise.resolve().then(() => console.log('promise'));
  });
});
