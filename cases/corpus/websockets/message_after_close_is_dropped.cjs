/* litmus
version = 3
title = "A message that arrives after close() is dropped"
source = "WebSockets Standard, when a WebSocket message has been received"
needs = ["node", "tcp", "websocket"]
engine = "node"
no_other_order = "The peer sends its message only in answer to the closing frame, so the socket is CLOSING by then."

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["websocket open", "websocket close"] },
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
  peer.on('error', () => {}).once('data', (request) => {
    peer.write(acceptance(request));
    peer.once('data', () => peer.end('\x81\x01a\x88\x02\x03\xe8', 'latin1'));
  });
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  hear(socket, 'open', 'message', 'close');
  socket.onopen = () => socket.close(1000);
});
