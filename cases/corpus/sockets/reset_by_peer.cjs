/* litmus
version = 3
title = "A reset is an error at the other end, which then closes without an end"
rules = ["socket-closes-with-its-handle", "destroy-may-reset"]
source = "Node docs, net: socket.resetAndDestroy()"
needs = ["node", "sockets"]

[[order]]
lines = ["read ECONNRESET", "immediate", "close"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["windows"]
lines = ["end", "close"]
argued.rule = "destroy-may-reset"
argued.why = "What a read makes of the close is the kernel's choice. Wine gives an end behind unread bytes."
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.once('data', () => socket.resetAndDestroy());
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write('x'));
  client.on('end', () => console.log('end'));
  client.on('error', (error) => {
    console.log(`${error.syscall} ${error.code}`);
    setImmediate(() => console.log('immediate'));
  });
  client.on('close', () => console.log('close'));
});
