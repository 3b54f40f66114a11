/* litmus
version = 3
title = "A paused server stream that holds no data ends before it finishes and closes"
source = "lib/internal/http2/core.js, onSessionHeaders; oven-sh/bun#43631"
needs = ["node", "http2", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["stream end", "stream finish", "stream close", "ping callback"] },
]
*/
const http2 = require('node:http2');
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const server = http2.createServer().on('stream', (stream) => {
  watch('stream', stream.pause(), 'end', 'finish', 'close');
  stream.respond({ ':status': 200 });
  stream.end('x');
});
server.listen('server.sock');
const client = http2.connect('http://localhost', { createConnection: () => net.connect('server.sock') });
client.request().resume().on('close', () => client.ping(() => {
  console.log('ping callback');
  client.destroy();
  server.close();
}));
