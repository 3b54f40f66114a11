/* litmus
version = 3
title = "One visit to a port delivers about a thousand messages"
rules = ["port-takes-late-messages"]
source = "Node, src/node_messaging.cc, MessagePort::OnMessage"
needs = ["node", "message-channel"]

[[order]]
lines = ["immediate after 1000 messages"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => {
  if (++count < 1100) port1.postMessage('again');
  else port2.close();
});
port1.postMessage('first');
setImmediate(() => console.log(`immediate after ${count} messages`));
