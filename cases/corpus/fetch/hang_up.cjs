/* litmus
version = 2
title = "A server that hangs up in the headers rejects fetch with a TypeError"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "fetch", "tcp"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["fetch rejected: TypeError"] },
]
*/
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.on('error', () => {}).unref();
  socket.once('data', () => socket.end('HTTP/1.1 2'));
});
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  await fetch(url).then(() => console.log('fetch settled'), (error) => console.log('fetch rejected:', error.name));
  server.close();
});
