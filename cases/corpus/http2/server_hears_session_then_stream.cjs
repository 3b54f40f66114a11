/* litmus
version = 3
title = "A server has connection, session and stream, in that order"
source = "Node docs, http2: Http2Server; lib/internal/http2/core.js, connectionListener"
needs = ["node", "http2", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["server connection", "server session", "server stream"] },
]
*/
const http2 = require('node:http2');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http2.createServer().on('stream', (stream) => {
  stream.on('error', () => {}).session.destroy();
  server.close();
});
server.prependListener('connection', () => console.log('server connection'));
watch('server', server, 'session', 'stream');
server.listen('server.sock');
const client = http2.connect('http://localhost', { createConnection: () => net.connect('server.sock') });
client.on('error', () => {}).request().on('error', () => {}).resume();
