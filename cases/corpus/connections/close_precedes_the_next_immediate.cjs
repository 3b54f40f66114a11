/* litmus
version = 2
title = "A socket that an immediate destroys closes before the next batch"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp", "unix"]
note = "On Windows the close waits for the poll that gives back the cancelled read."
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["client close", "immediate"] },
]
*/
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer((socket) => {
  server.close();
  socket.on('error', () => {});
  socket.resume();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('connect', () => {
    setImmediate(() => {
      watch('client', client.destroy(), 'close');
      setImmediate(() => console.log('immediate'));
    });
  });
});
