/* litmus
version = 3
title = "A tick between two due timers can postpone a later one"
rules = ["refresh-restarts", "refresh-from-drain-is-lost"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "busy-wait", "refresh"]

[[order]]
on = ["node@12.."]
lines = ["first", "second", "immediate", "third"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "third", "immediate", "third"]
seen = ["node@10"]
*/
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => third.refresh());
}, 10);
setTimeout(() => console.log('second'), 10);
const third = setTimeout(() => console.log('third'), 10);
for (const end = Date.now() + 15; Date.now() < end;);
