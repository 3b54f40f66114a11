/* litmus
version = 2
title = "The callback of a small write comes before the next immediate"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"
no_other_order = "A small write completes at once, so its callback is in the drain of the request."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["res written", "immediate"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const server = http.createServer((req, res) => {
  setImmediate(() => {
    console.log('immediate');
    res.end();
  });
  res.write('a', () => console.log('res written'));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
});
