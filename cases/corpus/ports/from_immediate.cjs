/* litmus
version = 3
title = "A message posted by an immediate waits behind the next timers"
rules = ["ports-are-polled"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "busy-wait", "message-channel"]

[[order]]
lines = ["timer", "message", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => {
  console.log('message');
  port2.close();
});
setImmediate(() => {
  setImmediate(() => console.log('immediate'));
  port1.postMessage('hello');
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
