const server = require('node:http').createServer((_, response) => response.writeHead(403, { connection: 'close' }).end());
server.listen(0, '127.0.0.1', () => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  console.log('state', socket.readyState);
  socket.onopen = () => console.log('open');
  socket.onerror = () => server.close(console.log('error'));
});
