/* litmus
version = 3
title = "From Node 11, an immediate's tick runs before the next immediate"
rules = ["immediate-drain-between"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]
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
setImmediate(() => {
  console.log('first');
  process.nextTick(() => console.log('tick'));
});
setImmediate(() => console.log('second'));
