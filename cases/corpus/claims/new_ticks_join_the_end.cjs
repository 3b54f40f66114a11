/* litmus
version = 3
title = "A tick queued by a tick joins the end of the running queue"
rules = ["ticks-run-out"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]

[[order]]
lines = ["first", "second", "inner", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => {
  console.log('first');
  process.nextTick(() => console.log('inner'));
});
process.nextTick(() => console.log('second'));
