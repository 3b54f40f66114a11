/* litmus
version = 3
title = "The check phase finishes its batch although a timer is overdue"
rules = ["immediates-in-order"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait"]

[[order]]
lines = ["first", "second", "third", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  console.log('first');
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
setImmediate(() => console.log('second'));
setImmediate(() => console.log('third'));
