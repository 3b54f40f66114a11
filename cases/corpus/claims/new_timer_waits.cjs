/* litmus
version = 3
title = "A timer set by a timer waits for the next iteration, even if it is overdue"
rules = ["timer-now-is-frozen"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait"]

[[order]]
lines = ["outer", "immediate", "inner"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('outer');
  setTimeout(() => console.log('inner'), 1);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 5; Date.now() < end;);
}, 1);
