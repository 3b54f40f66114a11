/* litmus
version = 1
title = "A tick comes before a promise"
rules = ["ticks-before-microtasks"]
needs = ["node"]

[[order]]
lines = ["tick", "promise"]
seen = ["node@24"]
*/
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
