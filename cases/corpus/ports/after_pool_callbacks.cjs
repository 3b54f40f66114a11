/* litmus
version = 3
title = "Messages follow the pool's callbacks of the same poll"
rules = ["ports-are-polled", "completions-in-posting-order"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "busy-wait", "fs", "message-channel"]

[[order]]
on = ["linux"]
lines = ["timer", "stat", "message", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["windows"]
lines = ["timer", "message", "stat", "immediate"]
seen = ["node@22 on Wine"]
*/
const fs = require('fs');
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => {
  console.log('message');
  port2.close();
});
setImmediate(() => console.log('immediate'));
port1.postMessage('hello');
fs.stat(__filename, () => console.log('stat'));
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 20; Date.now() < end;);
