/* litmus
version = 1
title = "Bun 1.5.0: wrong order (unexplained: closing before immediates)"
source = "loop-litmus fuzz on Bun 1.5.0, seed 728034927264493663"
needs = ["message-channel", "node", "node-prefix", "process-events", "survive-throw"]
note = "It printed [immediate 4, uncaughtException 1: error 6, tick 2, message 5, port-close 5, immediate 3] with exit code 0 (4 of 4 cold runs)."
*/
const { MessageChannel } = require('node:worker_threads');
let calls1 = 0;
process.on('uncaughtException', (error) => {
  console.log(`uncaughtException 1: ${error.message}`);
  if (calls1++ > 0) return;
  process.nextTick(() => {
    console.log('tick 2');
    setImmediate(() => console.log('immediate 3'));
  });
});
setImmediate(() => {
  console.log('immediate 4');
  const channel5 = new MessageChannel();
  channel5.port2.on('message', (message) => console.log(message));
  channel5.port2.on('close', () => console.log('port-close 5'));
  channel5.port1.postMessage('message 5');
  channel5.port1.close();
  throw new Error('error 6');
});
