/* litmus
version = 3
title = "At the top of an ES module, promise jobs precede ticks"
rules = ["module-body-is-a-microtask"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "esm"]
note = "The post says that ticks always come first. That holds for CommonJS."

[[order]]
lines = ["promise", "tick"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
