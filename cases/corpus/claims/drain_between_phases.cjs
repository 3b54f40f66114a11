/* litmus
version = 3
title = "Ticks and promise jobs run before the loop enters its next phase"
rules = ["drain-precedes-loop", "drain-repeats", "ticks-before-microtasks"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]

[[order]]
lines = ["timer", "tick", "promise", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
}, 1);
