/* litmus
version = 3
title = "Two thousand chained ticks all run before an overdue timer"
rules = ["ticks-run-out"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait"]
note = "The old process.maxTickDepth was 1000."

[[order]]
lines = ["last tick", "promise", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let left = 2000;
function again() {
  if (--left > 0) process.nextTick(again);
  else console.log('last tick');
}

setTimeout(() => console.log('timer'), 1);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(again);
for (const end = Date.now() + 5; Date.now() < end;);
