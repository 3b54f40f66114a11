/* litmus
version = 3
title = "Twenty top-level awaits all precede the module's first tick"
rules = ["module-body-is-a-microtask"]
source = "Node docs, process: when to use queueMicrotask() vs. process.nextTick()"
needs = ["node", "await", "esm", "top-level-await"]

[[order]]
lines = ["resumed", "tick"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.nextTick(() => console.log('tick'));
for (let i = 0; i < 20; i++) await null;
console.log('resumed');
