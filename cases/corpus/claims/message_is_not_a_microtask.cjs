/* litmus
version = 3
title = "A posted message waits behind promise jobs and an overdue timer"
rules = ["ports-are-polled"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait", "message-channel"]
note = "False: the post lists postMessage among the microtasks."

[[order]]
lines = ["promise", "timer", "message"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => {
  console.log('message');
  port2.close();
});
port1.postMessage('hello');
setTimeout(() => console.log('timer'), 1);
Promise.resolve().then(() => console.log('promise'));
for (const end = Date.now() + 5; Date.now() < end;);
