/* litmus
version = 3
title = "Of the datagrams that wait, the first sent is heard, and close precedes its callback"
source = "lib/dgram.js, Socket.prototype.close; libuv src/unix/udp.c, uv__udp_recvmsg; oven-sh/bun#33669"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["socket message: a", "socket close", "close callback"] },
]
*/
const dgram = require('node:dgram');
const [receiver, sender] = [dgram.createSocket('udp4'), dgram.createSocket('udp4')];
receiver.on('message', (message) => console.log(`socket message: ${message}`));
receiver.once('message', () => receiver.close(() => console.log('close callback')));
receiver.on('close', () => {
  console.log('socket close');
  sender.close();
});
receiver.bind(0, '127.0.0.1', () => {
  sender.bind(0, '127.0.0.1', () => {
    for (const text of 'abc') sender.send(text, receiver.address().port, '127.0.0.1');
  });
});
