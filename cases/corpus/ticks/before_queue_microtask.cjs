/* litmus
version = 3
title = "A tick runs before a queueMicrotask callback that was queued earlier"
rules = ["ticks-before-microtasks"]
source = "Node docs, process: when to use queueMicrotask() vs. process.nextTick()"
needs = ["node", "queue-microtask"]

[[order]]
lines = ["tick", "microtask"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
queueMicrotask(() => console.log('microtask'));
process.nextTick(() => console.log('tick'));
