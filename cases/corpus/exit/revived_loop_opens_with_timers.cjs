/* litmus
version = 3
title = "A revived loop starts with a timers phase"
rules = ["before-exit-revives", "loop-opens-with-timers"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "busy-wait", "process-events"]

[[order]]
lines = ["timer", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.once('beforeExit', () => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
