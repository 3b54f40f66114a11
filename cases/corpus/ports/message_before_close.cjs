/* litmus
version = 3
title = "A message posted before close is still delivered"
rules = ["ports-are-polled", "close-follows-check"]
source = "libuv, src/unix/async.c, uv__async_io"
needs = ["node", "message-channel"]

[[order]]
lines = ["message", "close"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => console.log('message'));
port2.on('close', () => console.log('close'));
port1.postMessage('hello');
port1.close();
