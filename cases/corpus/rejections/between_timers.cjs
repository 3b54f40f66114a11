/* litmus
version = 3
title = "From Node 11, a timer's rejection is reported before the next timer"
rules = ["rejection-precedes-next-callback"]
source = "Node, lib/internal/process/task_queues.js, runNextTicks"
needs = ["node", "busy-wait", "process-events"]

[[order]]
on = ["node@12.."]
lines = ["first", "unhandled failure", "second"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "unhandled failure"]
seen = ["node@10"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
setTimeout(() => {
  console.log('first');
  Promise.reject('failure');
}, 1);
setTimeout(() => console.log('second'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
