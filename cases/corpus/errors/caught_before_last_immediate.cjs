/* litmus
version = 3
title = "If an earlier immediate throws, a nested one waits as usual"
rules = ["throw-in-last-immediate", "immediate-nested-waits"]
source = "Node, lib/internal/timers.js, processImmediate"
needs = ["node", "busy-wait", "process-events", "survive-throw"]

[[order]]
lines = ["first", "caught", "second", "timer", "nested"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  console.log('first');
  setImmediate(() => console.log('nested'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
  throw new Error('on purpose');
});
setImmediate(() => console.log('second'));
