/* litmus
version = 3
title = "A port hears that its peer closed only after the messages ahead of that notice"
rules = ["ports-are-polled"]
source = "Node, src/node_messaging.cc (`MessagePort::ReceiveMessage`)"
needs = ["node", "message-channel"]

[[order]]
lines = ["listening", "message", "peer closed"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { port1, port2 } = new (require('worker_threads').MessageChannel)();
port2.on('close', () => console.log('peer closed'));
port1.postMessage('message');
port1.close();
setImmediate(() => setImmediate(() => setImmediate(() => {
  console.log('listening');
  port2.on('message', (text) => console.log(text));
})));
