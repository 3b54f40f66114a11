/* litmus
version = 2
title = "A body that is cut short rejects the read, not the fetch"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "fetch", "tcp"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["fetch settled", "text rejected"] },
]
*/
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.on('error', () => {}).unref();
  socket.once('data', () => {
    socket.write('HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\nx');
    server.on('cut', () => socket.end());
  });
});
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  const response = await fetch(url);
  console.log('fetch settled');
  server.emit('cut');
  await response.text().then(() => console.log('text settled'), () => console.log('text rejected'));
  server.close();
});
