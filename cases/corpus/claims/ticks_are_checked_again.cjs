/* litmus
version = 3
title = "After the promise jobs, the tick queue is served again"
rules = ["drain-repeats"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait"]

[[order]]
lines = ["promise", "tick", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timer'), 1);
Promise.resolve().then(() => {
  console.log('promise');
  process.nextTick(() => console.log('tick'));
});
for (const end = Date.now() + 5; Date.now() < end;);
