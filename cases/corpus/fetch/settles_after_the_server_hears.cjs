/* litmus
version = 2
title = "fetch settles after the first drain, and after the server has heard"
source = "Fetch Standard, fetch method and Body mixin; Node docs, globals: fetch"
needs = ["node", "fetch", "tcp"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = false
orders = [
  { lines = ["tick", "promise", "server data", "fetch settled", "text settled: x"] },
]
*/
const net = require('node:net');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = net.createServer((socket) => {
  socket.on('error', () => {}).unref();
  socket.once('data', () => {
    console.log('server data');
    socket.end('HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 1\r\n\r\nx');
  });
});
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  const pending = fetch(url);
  probe();
  const response = await pending;
  console.log('fetch settled');
  console.log('text settled:', await response.text());
  server.close();
});
