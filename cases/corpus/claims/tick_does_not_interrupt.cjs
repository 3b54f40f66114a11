/* litmus
version = 3
title = "A tick waits until the running callback has returned"
rules = ["sync-first"]
source = "Blog post B (see docs/claims.md)"
needs = ["node"]
note = "False as stated: the post says that calling nextTick pauses the loop to run the callback."

[[order]]
lines = ["before", "after", "tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  console.log('before');
  process.nextTick(() => console.log('tick'));
  console.log('after');
});
