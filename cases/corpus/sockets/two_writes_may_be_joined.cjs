/* litmus
version = 3
title = "Two writes over TCP arrive as one chunk or as two"
rules = ["sockets-race"]
source = "libuv, src/unix/stream.c, uv__read"
needs = ["node", "sockets"]

[[order]]
lines = ["data ab"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["data a", "data b"]
argued.rule = "sockets-race"
argued.why = "The second write has not arrived when the server reads the first."
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.on('data', (data) => console.log(`data ${data}`));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    client.write('a');
    client.end('b');
  });
});
