/* litmus
version = 3
title = "A message posted by an I/O callback arrives in the same poll"
rules = ["ports-are-polled", "completions-in-posting-order"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "fs", "message-channel"]

[[order]]
on = ["linux"]
lines = ["stat", "message", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["windows"]
lines = ["stat", "immediate", "message"]
seen = ["node@22 on Wine"]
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
