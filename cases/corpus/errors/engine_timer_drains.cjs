/* litmus
version = 3
title = "A delayed task of V8's own can run a tick that a throw left behind, ahead of a due timer"
rules = ["engine-tasks-drain"]
source = "Found by fuzzing Node 20"
needs = ["node", "busy-wait", "process-events", "survive-throw"]
stall_ms = 10
note = "Node 20, 24 and 26 print the second order if V8's memory reducer falls due during the wait, about 8 s after a script made garbage."

[[order]]
lines = ["timer", "left behind"]
seen = ["node@20", "node@24", "node@26"]

[[order]]
lines = ["left behind", "timer"]
argued.rule = "engine-tasks-drain"
argued.why = "The task has a libuv timer of its own, which is due before Node's."
*/
process.on('uncaughtException', () => {});
setImmediate(() => {
  process.nextTick(() => {
    setTimeout(() => console.log('timer'), 1);
    for (const end = Date.now() + 5; Date.now() < end;);
    throw new Error('from a tick');
  });
  process.nextTick(() => console.log('left behind'));
});
