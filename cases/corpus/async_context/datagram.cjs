/* litmus
version = 2
title = "A datagram listener has the store in which its socket was made"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["socket message: own"] },
]
*/
const dgram = require('node:dgram');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  const socket = dgram.createSocket('udp4').on('message', () => {
    say('socket message')();
    socket.close();
  });
  socket.bind(0, '127.0.0.1', () => storage.run('sender', () => socket.send('x', socket.address().port, '127.0.0.1')));
});
