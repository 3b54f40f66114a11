/* litmus
version = 2
title = "A request that nobody reads ends only after its response finishes"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"
no_other_order = "A small write completes at once, so every line comes from the callback that parses the request, or from its drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0"]
complete = true
orders = [
  { lines = ["res finish", "res close", "req end", "req close"] },
]

[[witnessed]]
node = ["24.24.0"]
complete = false
orders = [
  { lines = ["res finish", "req end", "res close", "req close"] },
]

[[witnessed]]
node = ["26.0.0"]
complete = false
orders = [
  { lines = ["res finish", "res close", "req end", "req close"] },
]

[[witnessed]]
node = ["26.10.0"]
complete = true
orders = [
  { lines = ["res finish", "req end", "res close", "req close"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http.createServer((req, res) => {
  watch('req', req, 'end', 'close');
  watch('res', res, 'finish', 'close');
  res.end('ok');
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
});
