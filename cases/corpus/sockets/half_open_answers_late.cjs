/* litmus
version = 3
title = "A half-open socket still writes after its peer's end, and its server closes before it does"
rules = ["server-close-is-a-tick", "socket-closes-with-its-handle"]
source = "Node docs, net: net.createServer"
needs = ["node", "sockets"]

[[order]]
lines = ["data x", "end", "written", "finish", "server close", "socket close"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer({ allowHalfOpen: true }, (socket) => {
  socket.on('data', (data) => console.log(`data ${data}`));
  socket.on('close', () => console.log('socket close'));
  socket.on('end', () => {
    console.log('end');
    setImmediate(() => {
      socket.write('late', () => console.log('written'));
      socket.end(() => console.log('finish'));
      server.close(() => console.log('server close'));
    });
  });
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end('x').resume());
