/* litmus
version = 2
title = "A response's events have the store of the request"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["req response: own", "res data: own", "res end: own"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
const server = net.createServer((socket) => {
  server.close();
  socket.once('data', () => socket.end('HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 1\r\n\r\nx'));
});
server.listen(0, '127.0.0.1', () => storage.run('own', () => {
  const { port } = server.address();
  http.get({ host: '127.0.0.1', port, agent: false }, (res) => {
    say('req response')();
    res.on('data', say('res data')).on('end', say('res end'));
  });
}));
