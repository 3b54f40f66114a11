/* litmus
version = 2
title = "The error of destroy() is emitted after the call returns"
source = "Node docs, http.request(); lib/_http_client.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "req error: own", "req close"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer((socket) => socket.on('error', () => {}).resume());
server.listen(0, '127.0.0.1', () => {
  const target = { host: '127.0.0.1', port: server.address().port, agent: false };
  const req = http.get(target);
  req.on('error', (error) => console.log('req error:', error.message));
  watch('req', req, 'close');
  req.destroy(new Error('own'));
  console.log('returned');
  req.on('close', () => server.close());
});
