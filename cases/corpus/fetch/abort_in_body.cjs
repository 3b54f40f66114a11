/* litmus
version = 2
title = "An abort during the body rejects the read before the next immediate"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "abort-signal", "fetch", "tcp"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["returned", "text rejected: AbortError", "immediate"] },
]
*/
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.on('error', () => {}).unref();
  socket.once('data', () => socket.write('HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\nx'));
});
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  const controller = new AbortController();
  const response = await fetch(url, { signal: controller.signal });
  const text = response.text().catch((error) => console.log('text rejected:', error.name));
  setImmediate(() => console.log('immediate'));
  controller.abort();
  console.log('returned');
  await text;
  server.close();
});
