/* litmus
version = 2
title = "A reset gives an error, then close"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["client error: ECONNRESET", "client close: true"] },
]
*/
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer((socket) => {
  server.close();
  socket.on('error', () => {});
  socket.once('data', () => socket.resetAndDestroy());
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('error', (error) => console.log('client error:', error.code));
  client.on('close', (hadError) => console.log('client close:', hadError));
  watch('client', client.resume(), 'end');
  client.write('x');
});
