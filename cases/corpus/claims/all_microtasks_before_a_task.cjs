/* litmus
version = 3
title = "Every microtask runs before the next task, new ones included"
rules = ["microtasks-run-out"]
source = "Blog post B (see docs/claims.md)"
needs = ["busy-wait"]

[[order]]
lines = ["script", "first", "second", "third", "task"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('task'), 0);
Promise.resolve()
  .then(() => console.log('first'))
  .then(() => console.log('second'))
  .then(() => console.log('third'));
console.log('script');
for (const end = Date.now() + 5; Date.now() < end;);
