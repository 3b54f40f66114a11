/* litmus
version = 3
title = "A peer that hangs up with no closing frame gives close with 1006"
source = "WebSockets Standard, when the WebSocket connection is closed; RFC 6455, 7.1.5"
needs = ["node", "tcp", "websocket"]
engine = "node"
no_other_order = "The peer hangs up only once open has been heard."

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["websocket open", "websocket close: 1006 false"] },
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
  peer.on('error', () => {}).once('data', (request) => peer.write(acceptance(request)));
  server.close().once('opened', () => peer.end());
});
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  hear(socket, 'open');
  socket.onopen = () => server.emit('opened');
  socket.onclose = ({ code, wasClean }) => console.log('websocket close:', code, wasClean);
});
