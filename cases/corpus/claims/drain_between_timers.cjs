/* litmus
version = 3
title = "From Node 11, a timer's tick runs before the next timer"
rules = ["timer-drain-between"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait"]
note = "Outdated: the post says that ticks run only between phases, as they did until Node 10."

[[order]]
on = ["node@12.."]
lines = ["first", "tick", "second"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "tick"]
seen = ["node@10"]
*/
setTimeout(() => {
  console.log('first');
  process.nextTick(() => console.log('tick'));
}, 1);
setTimeout(() => console.log('second'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
