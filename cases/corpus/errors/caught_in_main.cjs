/* litmus
version = 3
title = "After a handled exception in the main script, the drain still runs"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "busy-wait", "process-events", "survive-throw"]

[[order]]
lines = ["caught", "tick", "promise", "timer", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 5; Date.now() < end;);
throw new Error('on purpose');
