/* litmus
version = 3
title = "A port that is closing sends nothing, except on Node 12"
rules = ["ports-are-polled"]
source = "Node, src/node_messaging.cc (`MessagePort::PostMessage`)"
needs = ["node", "message-channel"]

[[order]]
on = ["node@12"]
lines = ["before", "after", "peer closed"]
seen = ["node@12"]

[[order]]
on = ["node@18.."]
lines = ["before", "peer closed"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { port1, port2 } = new (require('worker_threads').MessageChannel)();
port2.on('message', (text) => console.log(text));
port2.on('close', () => console.log('peer closed'));
port1.postMessage('before');
port1.close();
port1.postMessage('after');
