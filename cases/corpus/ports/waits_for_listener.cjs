/* litmus
version = 3
title = "A message waits until its port has a listener"
rules = ["ports-are-polled"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "message-channel"]

[[order]]
lines = ["listening", "message"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port1.postMessage('hello');
setTimeout(() => {
  port2.on('message', () => {
    console.log('message');
    port2.close();
  });
  console.log('listening');
}, 10);
