/* litmus
version = 3
title = "Ticks and promise jobs run between two messages"
rules = ["port-drain-between"]
source = "Node, src/node_messaging.cc, MessagePort::OnMessage"
needs = ["node", "message-channel"]

[[order]]
lines = ["one", "tick", "promise", "two", "tick", "promise"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (text) => {
  console.log(text);
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
  if (text === 'two') port2.close();
});
port1.postMessage('one');
port1.postMessage('two');
