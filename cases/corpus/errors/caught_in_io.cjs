/* litmus
version = 3
title = "After a handled exception, the next I/O callback precedes the thrower's tick"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "busy-wait", "fs", "process-events", "survive-throw"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["first", "caught", "second", "tick", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

process.on('uncaughtException', () => console.log('caught'));
fs.stat(__filename, () => {
  console.log('first');
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('immediate'));
  throw new Error('on purpose');
});
fs.stat(__filename, () => console.log('second'));
for (const end = Date.now() + 20; Date.now() < end;);
