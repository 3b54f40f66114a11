/* litmus
version = 2
title = "listening comes in the first drain"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "server listening", "promise", "immediate"] },
]
*/
const net = require('node:net');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = net.createServer().listen(0, '127.0.0.1', () => {
  console.log('server listening');
  server.close();
});
console.log('returned');
probe();
setImmediate(() => console.log('immediate'));
