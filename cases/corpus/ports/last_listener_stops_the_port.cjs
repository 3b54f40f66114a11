/* litmus
version = 3
title = "A port that loses its last listener keeps its messages for the next one"
rules = ["ports-are-polled"]
source = "Node, lib/internal/worker/io.js (`setupPortReferencing`)"
needs = ["node", "message-channel"]

[[order]]
lines = ["first", "immediate", "second"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { port1, port2 } = new (require('worker_threads').MessageChannel)();
port2.once('message', (text) => console.log(text));
port1.postMessage('first');
port1.postMessage('second');
setImmediate(() => {
  console.log('immediate');
  port2.once('message', (text) => console.log(text));
});
