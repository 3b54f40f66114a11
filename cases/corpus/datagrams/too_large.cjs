/* litmus
version = 2
title = "A datagram that is too large fails in its callback, with no error event"
source = "Node docs, dgram.Socket; lib/dgram.js"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "send callback: EMSGSIZE"] },
]
*/
const dgram = require('node:dgram');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const socket = dgram.createSocket('udp4');
socket.bind(0, '127.0.0.1', () => {
  watch('socket', socket, 'error');
  socket.send(Buffer.alloc(70000), socket.address().port, '127.0.0.1', (error) => {
    console.log('send callback:', error.code);
    socket.close();
  });
  console.log('returned');
});
