/* litmus
version = 2
title = "The store follows fetch and the reading of its body"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "fetch", "tcp"]
engine = "node"
no_other_order = "Each line is caused by the one before."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["fetch settled: own", "text settled: own"] },
]
*/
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
  fetch(`http://127.0.0.1:${port}/`).then((response) => {
    say('fetch settled')();
    response.text().then(say('text settled'));
  });
}));
