/* litmus
version = 3
title = "An I/O callback's rejection is reported before the next I/O callback"
rules = ["rejection-precedes-next-callback"]
source = "Node, lib/internal/process/task_queues.js, runNextTicks"
needs = ["node", "busy-wait", "fs", "process-events"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["first", "unhandled failure", "second"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
fs.stat(__filename, () => {
  console.log('first');
  Promise.reject('failure');
});
fs.stat(__filename, () => console.log('second'));
for (const end = Date.now() + 20; Date.now() < end;);
