/* litmus
version = 3
title = "A message posted while its port is being emptied arrives in the same poll"
rules = ["port-takes-late-messages"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "message-channel"]
note = "The post says that work added to the running queue waits for the next iteration. A port is an exception."

[[order]]
lines = ["first", "second", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (text) => {
  console.log(text);
  if (text === 'first') port1.postMessage('second');
  else port2.close();
});
port1.postMessage('first');
setImmediate(() => console.log('immediate'));
