/* litmus
version = 2
title = "Closing a server that never listened fails in a tick"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "close callback: ERR_SERVER_NOT_RUNNING", "tick", "promise"] },
]
*/
const net = require('node:net');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
net.createServer().close((error) => console.log('close callback:', error.code));
console.log('returned');
probe();
