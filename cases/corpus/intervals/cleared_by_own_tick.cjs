/* litmus
version = 3
title = "A tick can clear the interval that queued it"
rules = ["timer-clear"]
source = "Node docs, timers: clearTimeout()"
needs = ["node", "process-events"]

[[order]]
lines = ["run", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
const interval = setInterval(() => {
  console.log('run');
  process.nextTick(() => clearInterval(interval));
}, 10);
