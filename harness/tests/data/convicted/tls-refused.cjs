const server = require('node:net').createServer((peer) => peer.on('error', () => {}).once('data', () => peer.end('no')));
server.listen(0, '127.0.0.1', () => {
  const socket = require('node:tls').connect(server.address().port, '127.0.0.1');
  socket.on('connect', () => console.log('connect')).on('error', () => console.log('error'));
  socket.on('close', () => server.close(console.log('close')));
});
