/* litmus
version = 3
title = "An answer other than 101 gives error, and no open"
source = "WebSockets Standard, opening handshake"
needs = ["node", "tcp", "websocket"]
engine = "node"
no_other_order = "Only the peer's answer can fail the connection, and one call then fires the events."

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["websocket error", "websocket close"] },
]
*/
const net = require('node:net');
const hear = (socket, ...events) => {
  for (const event of events) socket.addEventListener(event, () => console.log('websocket', event));
};
const server = net.createServer((peer) => {
  peer.on('error', () => {}).once('data', () => peer.end('HTTP/1.1 404 No\r\nConnection: close\r\nContent-Length: 0\r\n\r\n'));
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  hear(new WebSocket(`ws://127.0.0.1:${server.address().port}`), 'open', 'error', 'close');
});
