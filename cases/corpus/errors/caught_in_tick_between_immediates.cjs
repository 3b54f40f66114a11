/* litmus
version = 3
title = "If a tick between immediates throws, the next immediate precedes the other ticks"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "process-events", "survive-throw"]

[[order]]
lines = ["first", "caught", "second", "other tick", "third"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  console.log('first');
  process.nextTick(() => {
    throw new Error('on purpose');
  });
  process.nextTick(() => console.log('other tick'));
});
setImmediate(() => console.log('second'));
setImmediate(() => console.log('third'));
