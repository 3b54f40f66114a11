/* litmus
version = 3
title = "An end follows the immediates of the last data, but on Windows may precede them"
rules = ["ready-requests-skip-poll", "short-read-ends-the-turn"]
source = "libuv, src/win/tcp.c, uv__process_tcp_read_req"
needs = ["node", "sockets"]

[[order]]
on = ["linux"]
lines = ["data", "immediate", "end"]
seen = ["node@20", "node@22"]

[[order]]
on = ["windows"]
lines = ["data", "end", "immediate"]
seen = ["node@22 on Wine"]

[[order]]
on = ["windows"]
lines = ["data", "immediate", "end"]
argued.rule = "sockets-race"
argued.why = "The end arrives after the next read has started, so a poll must give it back."
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.resume().end('bye');
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('data', () => {
    console.log('data');
    setImmediate(() => console.log('immediate'));
  });
  client.on('end', () => console.log('end'));
});
