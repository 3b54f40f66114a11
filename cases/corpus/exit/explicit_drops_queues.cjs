/* litmus
version = 3
title = "process.exit() drops waiting ticks and promise jobs, and skips beforeExit"
rules = ["explicit-exit-is-immediate"]
source = "Node docs, process.exit()"
needs = ["node", "process-events"]

[[order]]
lines = ["exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', () => console.log('exit'));
setImmediate(() => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
  process.exit();
  console.log('after exit');
});
