/* litmus
version = 2
title = "An abort calls its listeners at once, and rejects fetch in the same drain"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "abort-signal", "fetch", "tcp"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["signal abort", "returned", "fetch rejected: AbortError", "immediate"] },
]
*/
const net = require('node:net');
const server = net.createServer((socket) => {
  socket.on('error', () => {}).unref();
  socket.once('data', () => server.emit('heard'));
});
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  const controller = new AbortController();
  const pending = fetch(url, { signal: controller.signal }).catch((error) => console.log('fetch rejected:', error.name));
  controller.signal.onabort = () => console.log('signal abort');
  server.once('heard', () => {
    setImmediate(() => console.log('immediate'));
    controller.abort();
    console.log('returned');
  });
  await pending;
  server.close();
});
