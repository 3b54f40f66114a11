/* litmus
version = 3
title = "After an awaited immediate, the module resumes before the next immediate"
rules = ["immediate-drain-between"]
source = "Node, lib/internal/timers.js, processImmediate"
needs = ["node", "await", "esm", "top-level-await"]

[[order]]
lines = ["resumed", "promise", "tick", "next immediate"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
await new Promise((resolve) => {
  setImmediate(resolve);
  setImmediate(() => console.log('next immediate'));
});
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
console.log('resumed');
