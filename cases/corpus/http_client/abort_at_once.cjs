/* litmus
version = 2
title = "abort() gives abort and close in ticks, and no error"
source = "Node docs, http.request(); lib/_http_client.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "req close", "req abort"] },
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
  watch('req', req, 'abort', 'error', 'close');
  req.abort();
  console.log('returned');
  req.on('close', () => server.close());
});
