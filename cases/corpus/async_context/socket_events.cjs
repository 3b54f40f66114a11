/* litmus
version = 2
title = "A socket's events have the store of connect()"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["client connect: own", "client data: own", "client end: own", "client close: own"] },
]
*/
const net = require('node:net');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
const server = net.createServer((socket) => {
  server.close();
  socket.resume().end('x');
});
server.listen(0, '127.0.0.1', () => storage.run('own', () => {
  const { port } = server.address();
  const client = net.connect(port, '127.0.0.1');
  for (const event of ['connect', 'data', 'end', 'close']) client.on(event, say(`client ${event}`));
}));
