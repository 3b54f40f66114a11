/* litmus
version = 3
title = "A port with a message on its way closes in this iteration, but on Windows in the next"
rules = ["close-waits-for-requests", "close-follows-check"]
source = "libuv, src/win/async.c, uv__async_close"
needs = ["node", "message-channel"]

[[order]]
on = ["linux"]
lines = ["close", "immediate"]
seen = ["node@20", "node@22"]

[[order]]
on = ["windows"]
lines = ["immediate", "close"]
seen = ["node@22 on Wine"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('close', () => console.log('close'));
setImmediate(() => {
  port1.postMessage('unread');
  port2.close();
  setImmediate(() => console.log('immediate'));
});
