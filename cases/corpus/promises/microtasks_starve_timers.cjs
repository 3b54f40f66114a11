/* litmus
version = 3
title = "A long promise chain finishes before an overdue timer"
rules = ["microtasks-run-out"]
source = "Node, lib/internal/process/task_queues.js, processTicksAndRejections"
needs = ["busy-wait"]

[[order]]
lines = ["chain done", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let chain = Promise.resolve();
for (let i = 0; i < 500; i++) chain = chain.then(() => {});
chain.then(() => console.log('chain done'));
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
