/* litmus
version = 3
title = "If a tick between timers throws, the next timer precedes the other ticks"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "busy-wait", "process-events", "survive-throw"]

[[order]]
lines = ["first", "caught", "second", "other tick"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => {
  console.log('first');
  process.nextTick(() => {
    throw new Error('on purpose');
  });
  process.nextTick(() => console.log('other tick'));
}, 1);
setTimeout(() => console.log('second'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
