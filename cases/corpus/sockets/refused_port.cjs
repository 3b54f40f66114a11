/* litmus
version = 3
title = "A refused connection fails in poll, and closes after the immediates"
rules = ["sockets-race", "socket-closes-with-its-handle"]
source = "libuv, src/unix/stream.c, uv__stream_connect"
needs = ["node", "sockets"]

[[order]]
lines = ["error ECONNREFUSED", "immediate", "write ERR_SOCKET_CLOSED_BEFORE_CONNECTION", "close true"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close();
  const client = net.connect(port, '127.0.0.1');
  client.write('x', (error) => console.log(`write ${error.code}`));
  client.on('error', (error) => {
    console.log(`error ${error.code}`);
    setImmediate(() => console.log('immediate'));
  });
  client.on('close', (hadError) => console.log(`close ${hadError}`));
});
