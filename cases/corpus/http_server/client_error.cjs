/* litmus
version = 2
title = "A bad request gives clientError, and its socket closes in the close phase"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["server clientError", "immediate", "socket close"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http.createServer((req, res) => {
  console.log('server request');
});
server.once('clientError', (error, socket) => {
  console.log('server clientError');
  watch('socket', socket.destroy(), 'close');
  setImmediate(() => console.log('immediate'));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('?\r\n\r\n');
});
