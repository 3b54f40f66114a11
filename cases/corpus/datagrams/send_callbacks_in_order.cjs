/* litmus
version = 2
title = "Send callbacks come in order, before the next immediate"
source = "Node docs, dgram.Socket; lib/dgram.js"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["first sent", "second sent", "immediate"] },
]
*/
const dgram = require('node:dgram');
const socket = dgram.createSocket('udp4');
socket.bind(0, '127.0.0.1', () => {
  for (const name of ['first', 'second']) socket.send('x', socket.address().port, '127.0.0.1', () => console.log(name, 'sent'));
  setImmediate(() => {
    console.log('immediate');
    socket.close();
  });
});
