/* litmus
version = 3
title = "A handler added by a later promise job is in time"
rules = ["rejection-waits-for-drain"]
source = "Node, lib/internal/process/task_queues.js, processTicksAndRejections"
needs = ["node", "process-events"]

[[order]]
lines = ["handled"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
const rejected = Promise.reject('early');
Promise.resolve()
  .then(() => {})
  .then(() => rejected.catch(() => console.log('handled')));
