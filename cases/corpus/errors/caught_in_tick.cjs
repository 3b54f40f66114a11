/* litmus
version = 3
title = "A tick that throws abandons the drain until after the first timer"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "busy-wait", "process-events", "survive-throw"]

[[order]]
lines = ["caught", "first timer", "other tick", "promise", "second timer"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
process.nextTick(() => {
  throw new Error('on purpose');
});
process.nextTick(() => console.log('other tick'));
Promise.resolve().then(() => console.log('promise'));
setTimeout(() => console.log('first timer'), 1);
setTimeout(() => console.log('second timer'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
