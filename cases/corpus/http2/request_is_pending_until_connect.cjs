/* litmus
version = 3
title = "A request made while its session connects is ready only in the connect event"
source = "Node docs, http2: event 'ready', http2stream.pending; lib/internal/http2/core.js, requestOnConnect"
needs = ["node", "http2", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned true", "session connect", "request ready"] },
]
*/
const http2 = require('node:http2');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = require('node:net').createServer((socket) => {
  socket.on('error', () => {}).resume();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  watch('session', client, 'connect');
  const request = client.request();
  watch('request', request, 'ready');
  request.on('error', () => {}).on('ready', () => setImmediate(() => client.destroy()));
  console.log('returned', request.pending);
});
