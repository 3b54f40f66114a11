/* litmus
version = 2
title = "A store that a handler enters follows its response"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["res finish: own", "res close: own"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
const server = http.createServer((req, res) => storage.run('own', () => {
  res.on('finish', say('res finish')).on('close', say('res close')).end('ok');
}));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1').on('close', () => server.close());
  client.resume().write('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
});
