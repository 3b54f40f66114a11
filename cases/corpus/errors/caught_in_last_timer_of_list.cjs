/* litmus
version = 3
title = "If the thrower ends its list, its tick precedes the next list"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "busy-wait", "process-events", "survive-throw"]

[[order]]
lines = ["short", "caught", "tick", "long"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => {
  console.log('short');
  process.nextTick(() => console.log('tick'));
  throw new Error('on purpose');
}, 1);
setTimeout(() => console.log('long'), 3);
for (const end = Date.now() + 10; Date.now() < end;);
