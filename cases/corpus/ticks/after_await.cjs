/* litmus
version = 3
title = "Code after an await is a microtask, so its promise job precedes its tick"
rules = ["microtasks-run-out"]
source = "Node, lib/internal/process/task_queues.js, processTicksAndRejections"
needs = ["node", "await"]

[[order]]
lines = ["resumed", "promise", "tick"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
(async () => {
  await new Promise((resolve) => setTimeout(resolve, 1));
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
  console.log('resumed');
})();
