/* litmus
version = 3
title = "A request has response, data, end and close, in that order"
source = "Node docs, http2: ClientHttp2Stream, Http2Stream lifecycle"
needs = ["node", "http2", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["request response", "request data", "request end", "request close"] },
]
*/
const http2 = require('node:http2');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http2.createServer().on('stream', (stream) => {
  stream.on('error', () => {}).respond();
  stream.end('x');
  server.close();
});
server.listen('server.sock');
const client = http2.connect('http://localhost', { createConnection: () => net.connect('server.sock') });
const request = client.request().on('close', () => client.destroy());
watch('request', request, 'response', 'data', 'end', 'close');
