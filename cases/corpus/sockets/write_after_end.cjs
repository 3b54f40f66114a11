/* litmus
version = 3
title = "A write after end() fails in ticks, and destroys the socket before it can finish"
rules = ["shutdown-is-pending", "socket-closes-with-its-handle"]
source = "Node docs, stream: writable.end()"
needs = ["node", "sockets"]

[[order]]
on = ["linux"]
lines = ["write ERR_STREAM_WRITE_AFTER_END", "error ERR_STREAM_WRITE_AFTER_END", "immediate", "close"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.on('finish', () => console.log('finish'));
  socket.on('error', (error) => console.log(`error ${error.code}`));
  socket.on('close', () => console.log('close'));
  socket.end().write('x', (error) => console.log(`write ${error.code}`));
  setImmediate(() => console.log('immediate'));
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
