/* litmus
version = 3
title = "close() makes it CLOSING at once, and the event waits for the peer's answer"
source = "WebSockets Standard, close() method"
needs = ["node", "tcp", "websocket"]
engine = "node"
no_other_order = "Each line is caused by the one before."

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["returned 2", "peer answers", "websocket close: 3"] },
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
    peer.write(acceptance(request));
    peer.once('data', () => setImmediate(() => {
      console.log('peer answers');
      peer.end('\x88\x02\x03\xe8', 'latin1');
    }));
  });
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  socket.onopen = () => {
    socket.close(1000);
    console.log('returned', socket.readyState);
  };
  socket.onclose = () => console.log('websocket close:', socket.readyState);
});
