/* litmus
version = 3
title = "A tick that one of Node's own modules queues in an exit listener never runs either"
rules = ["exit-drops-ticks"]
source = "Found by fuzzing Node 20"
needs = ["node", "dns", "process-events"]

[[order]]
lines = ["exit", "promise"]
seen = ["node@10", "node@18", "node@20", "node@24", "node@26"]
*/
const dns = require('dns');

process.on('exit', () => {
  console.log('exit');
  dns.lookup('127.0.0.1', () => console.log('lookup'));
  Promise.resolve().then(() => console.log('promise'));
});
