/* litmus
version = 3
title = "In a revived loop, a timeout races an immediate again"
rules = ["before-exit-revives"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "process-events"]

[[order]]
lines = ["timer", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
argued.rule = "loop-opens-with-timers"
argued.why = "The clock ticks before the loop starts again."

[[order]]
lines = ["immediate", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.once('beforeExit', () => {
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
});
