/* litmus
version = 2
title = "Corked writes complete together, in order"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick before", "first written", "second written", "tick", "promise"] },
]
*/
const net = require('node:net');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = net.createServer((socket) => {
  server.close();
  socket.on('error', () => {});
  socket.resume();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('connect', () => {
    client.cork();
    client.write('a', () => console.log('first written'));
    client.write('b', () => console.log('second written'));
    process.nextTick(() => console.log('tick before'));
    client.uncork();
    probe();
    setImmediate(() => client.end());
  });
});
