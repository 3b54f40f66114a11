/* litmus
version = 3
title = "A rejection is reported after ticks and promise jobs, and before timers"
rules = ["rejection-waits-for-drain"]
source = "Node, lib/internal/process/task_queues.js, processTicksAndRejections"
needs = ["node", "busy-wait", "process-events"]

[[order]]
lines = ["tick", "promise", "unhandled early", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
Promise.reject('early');
setTimeout(() => console.log('timer'), 1);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
for (const end = Date.now() + 5; Date.now() < end;);
