/* litmus
version = 3
title = "A timer's close() clears it"
rules = ["timer-clear"]
source = "Node docs, timers: clearTimeout()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('first');
  second.close();
}, 1);
const second = setTimeout(() => console.log('second'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
