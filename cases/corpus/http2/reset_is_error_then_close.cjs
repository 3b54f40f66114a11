/* litmus
version = 3
title = "A stream that the peer resets has error, then close"
source = "Node docs, http2: Http2Stream destruction; lib/internal/http2/core.js, onStreamClose"
needs = ["node", "http2", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["request error", "request close"] },
]
*/
const http2 = require('node:http2');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http2.createServer().on('stream', (stream) => {
  stream.on('error', () => {}).close(http2.constants.NGHTTP2_INTERNAL_ERROR);
  server.close();
});
server.listen('server.sock');
const client = http2.connect('http://localhost', { createConnection: () => net.connect('server.sock') });
const request = client.request().on('close', () => client.destroy());
watch('request', request, 'response', 'error', 'close');
