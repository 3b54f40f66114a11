/* litmus
version = 3
title = "Either end of a TCP connection may hear of it first"
rules = ["sockets-race"]
source = "libuv, src/unix/linux.c, uv__io_poll"
needs = ["node", "sockets"]

[[order]]
lines = ["accepted", "connected"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["connected", "accepted"]
argued.rule = "sockets-race"
argued.why = "Both descriptors are ready in one poll, which may report the client's first."
*/
const net = require('net');

const ends = [];
function up(label, socket) {
  console.log(label);
  if (ends.push(socket) < 2) return;
  for (const end of ends) end.destroy();
  server.close();
}
const server = net.createServer((socket) => up('accepted', socket));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => up('connected', client));
});
