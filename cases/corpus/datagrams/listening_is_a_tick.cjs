/* litmus
version = 2
title = "listening comes in a tick"
source = "Node docs, dgram.Socket; lib/dgram.js"
needs = ["node", "dgram"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "socket listening", "tick", "promise", "immediate"] },
]
*/
const dgram = require('node:dgram');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
const probe = () => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
};
const socket = dgram.createSocket('udp4');
watch('socket', socket, 'listening');
socket.bind(0, '127.0.0.1', () => socket.close());
console.log('returned');
probe();
setImmediate(() => console.log('immediate'));
