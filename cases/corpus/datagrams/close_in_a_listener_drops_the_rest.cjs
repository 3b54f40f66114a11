/* litmus
version = 2
title = "close() in a message listener drops the datagrams that wait"
source = "Node docs, dgram.Socket; lib/dgram.js"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["socket message", "socket close"] },
]
*/
const dgram = require('node:dgram');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const socket = dgram.createSocket('udp4');
socket.bind(0, '127.0.0.1', () => {
  socket.on('message', () => socket.close());
  watch('socket', socket, 'message', 'close');
  for (const data of ['a', 'b']) socket.send(data, socket.address().port, '127.0.0.1');
});
