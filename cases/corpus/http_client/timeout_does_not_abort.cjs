/* litmus
version = 2
title = "A timeout leaves the request open until it is destroyed"
source = "Node docs, http.request(); lib/_http_client.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["req timeout", "immediate, destroyed false", "req error", "req close"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer((socket) => {
  server.close();
  socket.on('error', () => {});
  socket.once('data', () => {});
});
server.listen(0, '127.0.0.1', () => {
  const target = { host: '127.0.0.1', port: server.address().port, agent: false };
  const req = http.get(target);
  req.on('finish', () => req.setTimeout(1));
  watch('req', req, 'timeout', 'error', 'close');
  req.once('timeout', () => setImmediate(() => {
    console.log('immediate, destroyed', req.destroyed);
    req.destroy();
  }));
  req.on('close', () => server.close());
});
