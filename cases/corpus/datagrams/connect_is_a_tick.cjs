/* litmus
version = 2
title = "connect comes in the drain"
source = "Node docs, dgram.Socket; lib/dgram.js"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "socket connect", "promise", "immediate"] },
]
*/
const dgram = require('node:dgram');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const socket = dgram.createSocket('udp4');
socket.bind(0, '127.0.0.1', () => {
  socket.connect(socket.address().port, '127.0.0.1', () => console.log('socket connect'));
  console.log('returned');
  probe();
  setImmediate(() => {
    console.log('immediate');
    socket.close();
  });
});
