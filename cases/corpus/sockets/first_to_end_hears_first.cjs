/* litmus
version = 1
title = "Of two idle Unix sockets that end together, the first to end is the first to hear of it"
rules = ["shutdown-is-pending"]
source = "Linux, net/unix/af_unix.c, unix_shutdown"
needs = ["node", "sockets", "unix"]
note = "A shutdown wakes its own socket before the peer, which gives it the first place in epoll's list."

[[order]]
lines = ["server end", "client end"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const afterPolls = (count, then) => setImmediate(count > 0 ? () => afterPolls(count - 1, then) : then);

const server = net.createServer((socket) => {
  server.close();
  socket.on('end', () => console.log('server end')).resume();
  afterPolls(2, () => {
    socket.end();
    client.end();
  });
});
server.listen('server.sock');
const client = net.connect('server.sock');
client.on('end', () => console.log('client end')).resume();
