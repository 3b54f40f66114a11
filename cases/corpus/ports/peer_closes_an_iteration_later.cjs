/* litmus
version = 3
title = "A port closes in this iteration, and its peer in the next"
rules = ["close-follows-check"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "busy-wait", "message-channel"]

[[order]]
lines = ["closing", "port closed", "timer", "immediate", "peer closed"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port1.on('close', () => console.log('port closed'));
port2.on('close', () => console.log('peer closed'));
setImmediate(() => {
  console.log('closing');
  port1.close();
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 5; Date.now() < end;);
});
