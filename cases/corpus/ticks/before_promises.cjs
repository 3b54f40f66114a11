/* litmus
version = 3
title = "A tick runs before a promise job that was queued earlier"
rules = ["ticks-before-microtasks"]
source = "Node docs, process: when to use queueMicrotask() vs. process.nextTick()"
needs = ["node"]

[[order]]
lines = ["tick", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
