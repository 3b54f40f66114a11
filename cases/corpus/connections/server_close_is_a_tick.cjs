/* litmus
version = 2
title = "A server with no connections closes in a tick"
source = "Node docs, net.Socket and net.Server; lib/net.js"
needs = ["node", "tcp"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["server close", "close callback", "tick", "promise", "immediate"] },
]
*/
const net = require('node:net');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const server = net.createServer().listen(0, '127.0.0.1', () => {
  setImmediate(() => console.log('immediate'));
  watch('server', server, 'close');
  server.close(() => console.log('close callback'));
  probe();
});
