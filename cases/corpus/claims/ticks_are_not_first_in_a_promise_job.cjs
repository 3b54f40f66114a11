/* litmus
version = 3
title = "Inside a promise job, a new promise job precedes a new tick"
rules = ["microtasks-run-out"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]
note = "The post says that ticks always come first. They do only when the drain starts."

[[order]]
lines = ["promise", "tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve().then(() => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
});
