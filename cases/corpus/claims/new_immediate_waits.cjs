/* litmus
version = 3
title = "An immediate set by an immediate waits for the next iteration"
rules = ["immediate-nested-waits"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait"]

[[order]]
lines = ["outer", "timer", "inner"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  console.log('outer');
  setImmediate(() => console.log('inner'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
