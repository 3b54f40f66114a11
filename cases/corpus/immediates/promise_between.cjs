/* litmus
version = 3
title = "From Node 11, an immediate's promise job runs before the next immediate"
rules = ["immediate-drain-between"]
source = "Node, lib/internal/timers.js, processImmediate"
needs = ["node"]

[[order]]
on = ["node@12.."]
lines = ["first", "promise", "second"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "promise"]
seen = ["node@10"]
*/
setImmediate(() => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise'));
});
setImmediate(() => console.log('second'));
