/* litmus
version = 3
title = "A microtask that a throw left behind races a message"
rules = ["engine-tasks-drain"]
source = "Node, src/node_platform.cc (`RunForegroundTask`)"
needs = ["node", "message-channel", "process-events", "queue-microtask", "survive-throw"]
note = "Allocating 300,000 objects first makes Node 12, 20 and 24 print the microtask first."

[[order]]
lines = ["caught", "message", "microtask"]
seen = ["node@12", "node@20"]

[[order]]
lines = ["caught", "microtask", "message"]
seen = ["node@24"]
*/
const { writeSync } = require('fs');
const { port1, port2 } = new (require('worker_threads').MessageChannel)();
process.on('uncaughtException', () => writeSync(1, 'caught\n'));
port2.once('message', () => writeSync(1, 'message\n'));
port1.postMessage(0);
queueMicrotask(() => writeSync(1, 'microtask\n'));
process.nextTick(() => {
  throw new Error('abandon the drain');
});
