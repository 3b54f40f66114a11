/* litmus
version = 3
title = "The tick queue is served before the promise queue"
rules = ["ticks-before-microtasks"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]

[[order]]
lines = ["tick one", "tick two", "promise one", "promise two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve().then(() => console.log('promise one'));
process.nextTick(() => console.log('tick one'));
Promise.resolve().then(() => console.log('promise two'));
process.nextTick(() => console.log('tick two'));
