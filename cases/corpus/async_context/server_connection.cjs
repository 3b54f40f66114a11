/* litmus
version = 2
title = "A connection listener has the store of listen()"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["server listening: own", "server connection: own"] },
]
*/
const net = require('node:net');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  const server = net.createServer((socket) => {
    say('server connection')();
    socket.end();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    say('server listening')();
    storage.run('client', () => net.connect(server.address().port, '127.0.0.1').resume());
  });
});
