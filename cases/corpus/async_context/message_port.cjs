/* litmus
version = 2
title = "A message listener has the store in which its port was made"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context", "message-channel", "workers"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["port message: own"] },
]
*/
const { MessageChannel } = require('node:worker_threads');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
storage.run('own', () => {
  const { port1, port2 } = new MessageChannel();
  port1.once('message', say('port message'));
  storage.run('sender', () => port2.postMessage(1));
  port1.once('message', () => port1.close());
});
