/* litmus
version = 3
title = "Ticks and promise jobs of beforeExit run, and bring no second beforeExit"
rules = ["before-exit-revives"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "process-events"]

[[order]]
lines = ["beforeExit", "tick", "promise", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('beforeExit', () => {
  console.log('beforeExit');
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
process.on('exit', () => console.log('exit'));
