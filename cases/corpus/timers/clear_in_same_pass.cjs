/* litmus
version = 3
title = "A timer can clear the next one although both are due"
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
const second = setTimeout(() => console.log('second'), 1);
setTimeout(() => console.log('third'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
