/* litmus
version = 1
title = "A message posted by an I/O callback arrives in the same poll"
rules = ["ports-are-polled"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "fs", "message-channel"]

[[order]]
lines = ["stat", "message", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => {
  console.log('message');
  port2.close();
});
fs.stat(__filename, () => {
  console.log('stat');
  setImmediate(() => console.log('immediate'));
  port1.postMessage('hello');
});
