/* litmus
version = 2
title = "A write after end() fails in a tick"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "res finish", "write callback: ERR_STREAM_WRITE_AFTER_END", "res error"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http.createServer((req, res) => {
  watch('res', res, 'error', 'finish');
  res.end('ok');
  res.write('late', (error) => console.log('write callback:', error.code));
  console.log('returned');
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
});
