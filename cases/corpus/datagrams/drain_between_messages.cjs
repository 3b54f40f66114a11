/* litmus
version = 2
title = "Ticks and microtasks run after each datagram"
source = "Node docs, dgram.Socket; lib/dgram.js"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["socket message: a", "tick", "promise", "socket message: b", "tick", "promise"] },
]
*/
const dgram = require('node:dgram');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const socket = dgram.createSocket('udp4');
socket.bind(0, '127.0.0.1', () => {
  socket.on('message', (data) => {
    console.log('socket message:', String(data));
    probe();
    if (String(data) === 'b') socket.close();
  });
  for (const data of ['a', 'b']) socket.send(data, socket.address().port, '127.0.0.1');
});
