/* litmus
version = 3
title = "After a handled exception, the next timer precedes the thrower's tick"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "busy-wait", "process-events", "survive-throw"]

[[order]]
lines = ["first", "caught", "second", "tick", "promise", "third"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => {
  console.log('first');
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
  throw new Error('on purpose');
}, 1);
setTimeout(() => console.log('second'), 1);
setTimeout(() => console.log('third'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
