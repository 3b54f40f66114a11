/* litmus
version = 3
title = "A ping between the pieces of a message is answered before the message is given"
source = "RFC 6455, 5.4 and 5.5.2"
needs = ["node", "tcp", "websocket"]
engine = "node"
no_other_order = "The peer sends the last piece only once it has the pong."

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["peer pong", "websocket message: ab"] },
]
*/
const net = require('node:net');
const { createHash } = require('node:crypto');
const acceptance = (request) => {
  const [, key] = /sec-websocket-key: (\S+)/i.exec(request);
  const proof = createHash('sha1').update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  return `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${proof}\r\n\r\n`;
};
const server = net.createServer((peer) => {
  peer.on('error', () => {}).once('data', (request) => {
    peer.write(`${acceptance(request)}\x01\x01a\x89\x00`, 'latin1');
    peer.once('data', () => {
      console.log('peer pong');
      peer.write('\x80\x01b', 'latin1');
    });
  });
  server.close().once('heard', () => peer.destroy());
});
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  socket.onmessage = ({ data }) => {
    console.log('websocket message:', data);
    server.emit('heard');
  };
});
