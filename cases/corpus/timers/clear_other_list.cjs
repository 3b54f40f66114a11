/* litmus
version = 3
title = "A timer can clear a due timer of another delay"
rules = ["timer-clear"]
source = "Node docs, timers: clearTimeout()"
needs = ["busy-wait"]

[[order]]
lines = ["first", "third"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('first');
  clearTimeout(second);
}, 1);
const second = setTimeout(() => console.log('second'), 2);
setTimeout(() => console.log('third'), 3);
for (const end = Date.now() + 10; Date.now() < end;);
