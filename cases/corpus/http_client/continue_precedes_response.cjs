/* litmus
version = 2
title = "continue comes before the response, and before the body is sent"
source = "Node docs, http.request(); lib/_http_client.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["req continue", "req information", "req response"] },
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
  socket.once('data', () => {
    socket.write('HTTP/1.1 100 Continue\r\n\r\n');
    socket.on('data', (data) => data.includes('x') && socket.end('HTTP/1.1 204 No Content\r\n\r\n'));
  });
});
server.listen(0, '127.0.0.1', () => {
  const target = { host: '127.0.0.1', port: server.address().port, agent: false };
  const req = http.request({ ...target, method: 'POST', headers: { expect: '100-continue' } }, (res) => res.resume());
  watch('req', req, 'continue', 'information', 'response');
  req.on('continue', () => req.end('x'));
});
