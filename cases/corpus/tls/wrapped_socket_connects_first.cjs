/* litmus
version = 3
title = "TLS over a socket that still connects has connect before the peer's hang-up fails it"
source = "lib/internal/tls/wrap.js, TLSSocket.prototype._init, onConnectEnd; oven-sh/bun#42340"
needs = ["node", "tcp", "tls"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["socket connect", "socket error: ECONNRESET", "socket close"] },
]
*/
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = net.createServer((peer) => peer.once('data', () => peer.end()));
server.listen(0, '127.0.0.1', () => {
  const socket = require('node:tls').connect({ socket: net.connect(server.address().port, '127.0.0.1') });
  socket.on('error', (error) => console.log('socket error:', error.code));
  watch('socket', socket, 'connect', 'close');
  socket.on('close', () => server.close());
});
