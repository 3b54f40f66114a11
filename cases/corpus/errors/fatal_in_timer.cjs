/* litmus
version = 3
title = "An uncaught exception in a timer drops the next timer"
rules = ["uncaught-exception-is-fatal"]
source = "Node docs, process: 'uncaughtException'"
needs = ["node", "process-events"]

[[order]]
lines = ["first", "exit"]
exit_code = 1
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
process.on('beforeExit', () => console.log('beforeExit'));
setTimeout(() => {
  console.log('first');
  process.nextTick(() => console.log('tick'));
  throw new Error('on purpose');
}, 1);
setTimeout(() => console.log('second'), 1);
