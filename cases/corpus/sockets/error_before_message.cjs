/* litmus
version = 1
title = "The pending phase precedes the messages of poll"
rules = ["pending-precedes-poll"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "message-channel", "net", "unix"]

[[order]]
lines = ["error", "message"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => {
  console.log('message');
  port2.close();
});
port1.postMessage('hello');
net.connect('absent.sock').on('error', () => console.log('error'));
