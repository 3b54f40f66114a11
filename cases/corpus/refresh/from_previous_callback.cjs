/* litmus
version = 3
title = "A timer can postpone the next one although both are due"
rules = ["refresh-restarts"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "busy-wait", "refresh"]

[[order]]
lines = ["first", "immediate", "second"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
  second.refresh();
}, 10);
const second = setTimeout(() => console.log('second'), 10);
for (const end = Date.now() + 15; Date.now() < end;);
