/* litmus
version = 2
title = "A request that is answered at its end closes beside its response"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"
no_other_order = "Every line comes from the drain that ends the request."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0"]
complete = true
orders = [
  { lines = ["req end", "res finish", "res close", "req close"] },
]

[[witnessed]]
node = ["24.24.0", "26.10.0"]
complete = false
orders = [
  { lines = ["req end", "res finish", "req close", "res close"] },
]

[[witnessed]]
node = ["26.0.0"]
complete = false
orders = [
  { lines = ["req end", "res finish", "res close", "req close"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http.createServer((req, res) => {
  watch('req', req.resume(), 'end', 'close');
  watch('res', res, 'finish', 'close');
  req.on('end', () => res.end('ok'));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: 1\r\n\r\nx');
});
