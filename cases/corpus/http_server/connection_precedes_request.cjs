/* litmus
version = 2
title = "connection comes before request, and its ticks too"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"
no_other_order = "A connection is read only in a poll phase after the one that accepted it."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["server connection", "tick", "promise", "server request"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = http.createServer((req, res) => {
  console.log('server request');
  res.end();
});
server.on('connection', () => {
  console.log('server connection');
  probe();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
});
