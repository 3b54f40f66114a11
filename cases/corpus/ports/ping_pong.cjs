/* litmus
version = 3
title = "A reply to a later port arrives in the same poll, and one to an earlier port in the next"
rules = ["ports-in-creation-order", "completions-in-posting-order"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "message-channel"]

[[order]]
on = ["linux"]
lines = ["ping 1", "pong 1", "turn one", "ping 2", "pong 2", "turn two"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["windows"]
lines = ["ping 1", "turn one", "pong 1", "turn two", "ping 2", "pong 2"]
seen = ["node@22 on Wine"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port1.on('message', (n) => {
  console.log(`ping ${n}`);
  port1.postMessage(n);
});
port2.on('message', (n) => {
  console.log(`pong ${n}`);
  if (n < 2) port2.postMessage(n + 1);
  else port2.close();
});
port2.postMessage(1);
setImmediate(() => {
  console.log('turn one');
  setImmediate(() => console.log('turn two'));
});
