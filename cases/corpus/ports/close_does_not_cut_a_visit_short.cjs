/* litmus
version = 3
title = "A port that closes itself in a listener still delivers what was waiting"
rules = ["ports-are-polled"]
source = "Node, src/node_messaging.cc (`MessagePort::OnMessage`)"
needs = ["node", "message-channel"]

[[order]]
lines = ["first", "second", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { port1, port2 } = new (require('worker_threads').MessageChannel)();
port2.on('message', (text) => {
  console.log(text);
  port2.close();
});
port1.postMessage('first');
port1.postMessage('second');
setImmediate(() => console.log('immediate'));
