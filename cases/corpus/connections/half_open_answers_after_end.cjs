/* litmus
version = 2
title = "A half-open socket can still write after end"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"
no_other_order = "One byte and an end arrive in order, and each later line is caused by the one before."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0"]
complete = true
orders = [
  { lines = ["socket data", "socket end", "socket written", "socket finish", "socket close"] },
]

[[witnessed]]
node = ["26.10.0"]
complete = false
orders = [
  { lines = ["socket data", "socket end", "socket written", "socket finish", "socket close"] },
]
*/
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer({ allowHalfOpen: true }, (socket) => {
  server.close();
  watch('socket', socket, 'data', 'end', 'finish', 'close');
  socket.on('end', () => setImmediate(() => {
    socket.write('late', () => console.log('socket written'));
    socket.end();
  }));
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end('x').resume());
