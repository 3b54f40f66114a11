/* litmus
version = 2
title = "A taken address is an error in the drain"
source = "Node docs, dgram.Socket; lib/dgram.js"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["socket error: EADDRINUSE", "tick", "promise", "immediate"] },
]
*/
const dgram = require('node:dgram');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const socket = dgram.createSocket('udp4');
socket.bind(0, '127.0.0.1', () => {
  const second = dgram.createSocket('udp4').on('error', (error) => console.log('socket error:', error.code));
  second.bind(socket.address().port, '127.0.0.1');
  probe();
  setImmediate(() => {
    console.log('immediate');
    socket.close();
    second.close();
  });
});
