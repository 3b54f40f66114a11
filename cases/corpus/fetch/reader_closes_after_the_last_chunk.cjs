/* litmus
version = 2
title = "A body's reader has its chunk, then its end"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "fetch", "tcp"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["first read: false", "second read: true", "reader closed"] },
]
*/
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.on('error', () => {}).unref();
  socket.once('data', () => socket.end('HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 1\r\n\r\nx'));
});
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  const reader = (await fetch(url)).body.getReader();
  console.log('first read:', (await reader.read()).done);
  console.log('second read:', (await reader.read()).done);
  await reader.closed;
  console.log('reader closed');
  server.close();
});
