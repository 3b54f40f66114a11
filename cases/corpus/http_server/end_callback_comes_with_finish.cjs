/* litmus
version = 2
title = "The callback of end() comes with finish, before close"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"
no_other_order = "A small write completes at once, so every line comes from the callback that parses the request, or from its drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0"]
complete = true
orders = [
  { lines = ["returned", "res finish", "end callback", "res close"] },
]

[[witnessed]]
node = ["24.24.0"]
complete = false
orders = [
  { lines = ["returned", "end callback", "res finish", "res close"] },
]

[[witnessed]]
node = ["26.0.0"]
complete = false
orders = [
  { lines = ["returned", "res finish", "end callback", "res close"] },
]

[[witnessed]]
node = ["26.10.0"]
complete = true
orders = [
  { lines = ["returned", "end callback", "res finish", "res close"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http.createServer((req, res) => {
  watch('res', res, 'finish', 'close');
  res.end('ok', () => console.log('end callback'));
  console.log('returned');
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
});
