/* litmus
version = 3
title = "A port's close event waits for the messages of other ports"
rules = ["close-follows-check"]
source = "Found by fuzzing Bun 1.5"
needs = ["node", "message-channel"]

[[order]]
lines = ["first", "second", "close"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const first = new MessageChannel();
first.port2.on('message', () => console.log('first'));
first.port2.on('close', () => console.log('close'));
first.port1.postMessage(0);
first.port1.close();

const second = new MessageChannel();
second.port2.once('message', () => console.log('second'));
second.port1.postMessage(0);
