/* litmus
version = 2
title = "listening comes in the first drain, and close in a tick"
source = "Node docs, http.Server and http.ServerResponse; lib/_http_server.js"
needs = ["node", "http", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["tick", "server listening", "returned", "server closed", "promise", "immediate"] },
]
*/
const http = require('node:http');
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = http.createServer();
server.listen(0, '127.0.0.1', () => {
  console.log('server listening');
  server.close(() => console.log('server closed'));
  console.log('returned');
});
probe();
setImmediate(() => console.log('immediate'));
