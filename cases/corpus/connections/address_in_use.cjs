/* litmus
version = 2
title = "A taken address is an error in the drain"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "server error: EADDRINUSE", "immediate"] },
]
*/
const net = require('node:net');
const first = net.createServer().listen(0, '127.0.0.1', () => {
  const second = net.createServer().listen(first.address().port, '127.0.0.1');
  second.on('error', (error) => console.log('server error:', error.code));
  console.log('returned');
  setImmediate(() => {
    console.log('immediate');
    first.close();
  });
});
