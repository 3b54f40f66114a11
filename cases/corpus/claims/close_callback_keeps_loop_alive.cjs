/* litmus
version = 3
title = "The process waits for a handle that is closing"
rules = ["close-follows-check"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "message-channel", "process-events"]

[[order]]
lines = ["main", "close", "exit"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

process.on('exit', () => console.log('exit'));
const { port1 } = new MessageChannel();
port1.on('close', () => console.log('close'));
port1.close();
console.log('main');
