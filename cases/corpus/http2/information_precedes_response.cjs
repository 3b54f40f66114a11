/* litmus
version = 3
title = "Informational headers come before the response"
source = "Node docs, http2: events 'headers' and 'response'"
needs = ["node", "http2", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["request headers", "request response", "request end"] },
]
*/
const http2 = require('node:http2');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http2.createServer().on('stream', (stream) => {
  stream.on('error', () => {}).additionalHeaders({ ':status': 103 });
  stream.respond({}, { endStream: true });
  server.close();
});
server.listen('server.sock');
const client = http2.connect('http://localhost', { createConnection: () => net.connect('server.sock') });
const request = client.request().resume().on('close', () => client.destroy());
watch('request', request, 'headers', 'response', 'end');
