/* litmus
version = 2
title = "Trailers are there by the end event"
source = "Node docs, http.request(); lib/_http_client.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["res data", "res end: 7 true"] },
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
  socket.once('data', () => socket.end('HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\nSum: 7\r\n\r\n'));
});
server.listen(0, '127.0.0.1', () => {
  const target = { host: '127.0.0.1', port: server.address().port, agent: false };
  http.get(target, (res) => {
    watch('res', res, 'data');
    res.on('end', () => console.log('res end:', res.trailers.sum, res.complete));
  });
});
