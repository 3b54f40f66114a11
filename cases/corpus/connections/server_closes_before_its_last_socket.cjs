/* litmus
version = 2
title = "A server closes in a tick after its last socket is destroyed"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["immediate", "server closed", "socket close"] },
]
*/
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer((socket) => {
  server.close(() => console.log('server closed'));
  setImmediate(() => {
    console.log('immediate');
    watch('socket', socket.destroy(), 'close');
  });
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').on('error', () => {}).resume());
