/* litmus
version = 3
title = "An immediate set by a timer joins those that were waiting"
rules = ["immediates-in-order"]
source = "Node docs, timers: setImmediate()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["timer", "from main", "from timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('from timer'));
}, 1);
setImmediate(() => console.log('from main'));
for (const end = Date.now() + 5; Date.now() < end;);
