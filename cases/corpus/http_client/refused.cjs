/* litmus
version = 2
title = "A connection that fails gives socket, error and close"
source = "Node docs, http.request(); lib/_http_client.js"
needs = ["node", "http", "tcp", "unix"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "req socket", "req error", "req close"] },
]
*/
const http = require('node:http');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const req = http.get({ socketPath: 'absent.sock' });
watch('req', req, 'socket', 'error', 'close');
console.log('returned');
