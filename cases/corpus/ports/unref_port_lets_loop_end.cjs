/* litmus
version = 3
title = "The process does not wait for a message to an unref'd port"
rules = ["dead-loop-is-skipped"]
source = "libuv, src/unix/core.c, uv_run"
needs = ["node", "message-channel", "unref"]

[[order]]
lines = ["main"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => console.log('message'));
port2.unref();
port1.postMessage('hello');
console.log('main');
