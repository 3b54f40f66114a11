/* litmus
version = 3
title = "The main script's rejection is reported before a message that it posted"
rules = ["rejection-precedes-next-callback"]
source = "Found by fuzzing Deno 2.9"
needs = ["node", "message-channel", "process-events"]

[[order]]
lines = ["unhandled", "message"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

process.on('unhandledRejection', () => console.log('unhandled'));
Promise.reject(new Error('on purpose'));
const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
port1.postMessage(0);
