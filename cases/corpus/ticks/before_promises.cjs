/* litmus
version = 1
title = "A tick runs before a promise job that was queued earlier"
rules = ["ticks-before-microtasks"]
source = "Node docs, process.nextTick()"
needs = ["node"]

[[order]]
lines = ["tick", "promise"]
seen = ["node@20"]
*/
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
