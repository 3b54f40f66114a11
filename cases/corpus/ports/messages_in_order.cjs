/* litmus
version = 3
title = "Messages to one port keep their order, and precede immediates"
rules = ["ports-are-polled"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "message-channel"]

[[order]]
lines = ["one", "two", "three", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (text) => {
  console.log(text);
  if (text === 'three') port2.close();
});
setImmediate(() => console.log('immediate'));
for (const text of ['one', 'two', 'three']) port1.postMessage(text);
