/* litmus
version = 3
title = "Messages that came before the closing frame are given in order, before close"
source = "WebSockets Standard, feedback from the protocol; RFC 6455, 5.5.1"
needs = ["node", "tcp", "websocket"]
engine = "node"
no_other_order = "Frames are parsed in the order of one stream, and the peer hangs up only once its closing frame is answered."

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["websocket message: a", "websocket message: b", "websocket close: 1000"] },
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
    peer.once('data', () => peer.end());
    peer.write(`${acceptance(request)}\x81\x01a\x81\x01b\x88\x02\x03\xe8`, 'latin1');
  });
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  socket.onmessage = ({ data }) => console.log('websocket message:', data);
  socket.onclose = ({ code }) => console.log('websocket close:', code);
});
