/* litmus
version = 3
title = "An abandoned drain resumes at the start of the check phase"
rules = ["throw-skips-drain"]
source = "Node, src/env.cc, RunTimers and CheckImmediate"
needs = ["node", "process-events", "survive-throw"]

[[order]]
lines = ["caught", "other tick", "promise", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@26"]
lines = ["caught", "immediate", "other tick", "promise"]
argued.rule = "check-opens-with-drain"
argued.why = "Node 26 usually drains here only because a garbage collection task waits in its first poll. With --no-minor-gc-task it prints this order."
*/
process.on('uncaughtException', () => console.log('caught'));
process.nextTick(() => {
  throw new Error('on purpose');
});
process.nextTick(() => console.log('other tick'));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log('immediate'));
