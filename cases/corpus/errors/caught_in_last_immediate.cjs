/* litmus
version = 3
title = "If the last immediate throws, a nested one runs in the same check phase"
rules = ["throw-in-last-immediate"]
source = "Node, lib/internal/timers.js, processImmediate"
needs = ["node", "busy-wait", "process-events", "survive-throw"]

[[order]]
lines = ["outer", "caught", "nested", "tick", "timer"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  console.log('outer');
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('nested'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
  throw new Error('on purpose');
});
