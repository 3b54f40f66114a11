/* litmus
version = 3
title = "close() lets an open stream end before the session closes"
source = "Node docs, http2: http2session.close()"
needs = ["node", "http2", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["request response", "request end", "request close", "close callback"] },
]
*/
const http2 = require('node:http2');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http2.createServer().on('stream', (stream) => {
  stream.on('error', () => {}).respond({}, { endStream: true });
  server.close();
});
server.listen('server.sock');
const client = http2.connect('http://localhost', { createConnection: () => net.connect('server.sock') });
const request = client.request().on('response', () => {
  client.close(() => console.log('close callback'));
  setImmediate(() => request.resume());
});
watch('request', request, 'response', 'end', 'close');
