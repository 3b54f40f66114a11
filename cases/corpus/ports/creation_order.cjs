/* litmus
version = 3
title = "Ports are emptied in the order of their creation, not of posting"
rules = ["ports-in-creation-order", "completions-in-posting-order"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "message-channel"]

[[order]]
on = ["linux"]
lines = ["older one", "older two", "newer one", "newer two"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["windows"]
lines = ["newer one", "newer two", "older one", "older two"]
seen = ["node@22 on Wine"]
*/
const { MessageChannel } = require('worker_threads');

const older = new MessageChannel();
const newer = new MessageChannel();
for (const { port2 } of [newer, older]) {
  port2.on('message', (text) => {
    console.log(text);
    if (text.endsWith('two')) port2.close();
  });
}
newer.port1.postMessage('newer one');
older.port1.postMessage('older one');
newer.port1.postMessage('newer two');
older.port1.postMessage('older two');
