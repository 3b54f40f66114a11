/* litmus
version = 3
title = "A message that comes with the handshake follows open, and its promise jobs"
source = "WebSockets Standard, feedback from the protocol; Node docs, globals: WebSocket"
needs = ["node", "tcp", "websocket"]
engine = "node"
no_other_order = "open is fired from a promise job, and the frame is read only in a later tick or poll."

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["returned 0", "websocket open", "promise", "websocket message"] },
]
*/
const net = require('node:net');
const { createHash } = require('node:crypto');
const acceptance = (request) => {
  const [, key] = /sec-websocket-key: (\S+)/i.exec(request);
  const proof = createHash('sha1').update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  return `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${proof}\r\n\r\n`;
};
const hear = (socket, ...events) => {
  for (const event of events) socket.addEventListener(event, () => console.log('websocket', event));
};
const server = net.createServer((peer) => {
  peer.on('error', () => {}).once('data', (request) => peer.write(`${acceptance(request)}\x81\x01a`, 'latin1'));
  server.close().once('heard', () => peer.destroy());
});
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  hear(socket, 'open', 'message');
  socket.onopen = () => Promise.resolve().then(() => console.log('promise'));
  socket.onmessage = () => server.emit('heard');
  console.log('returned', socket.readyState);
});
