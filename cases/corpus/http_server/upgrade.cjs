/* litmus
version = 2
title = "upgrade comes in place of request, with a socket that can be ended"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["server upgrade", "tick", "promise", "socket finish", "socket close"] },
]
*/
const http = require('node:http');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = http.createServer((req, res) => {
  console.log('server request');
});
server.on('upgrade', (req, socket) => {
  console.log('server upgrade');
  watch('socket', socket.resume().end(), 'finish', 'close');
  probe();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n');
});
