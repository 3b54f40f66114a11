/* litmus
version = 3
title = "A message on a port made in an I/O callback arrives after the immediates"
rules = ["ports-are-polled"]
source = "Found by fuzzing Bun 1.5"
needs = ["node", "fs", "message-channel"]

[[order]]
lines = ["stat", "immediate", "message"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');
const { MessageChannel } = require('worker_threads');

fs.stat('.', () => {
  console.log('stat');
  setImmediate(() => console.log('immediate'));
  const { port1, port2 } = new MessageChannel();
  port2.once('message', () => console.log('message'));
  port1.postMessage(0);
});
