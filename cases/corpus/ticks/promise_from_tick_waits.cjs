/* litmus
version = 3
title = "A promise job queued by a tick waits for the other ticks"
rules = ["ticks-run-out"]
source = "Node docs, process.nextTick()"
needs = ["node"]

[[order]]
lines = ["first", "second", "inner tick", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.nextTick(() => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('inner tick'));
});
process.nextTick(() => console.log('second'));
