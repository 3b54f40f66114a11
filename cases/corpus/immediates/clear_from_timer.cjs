/* litmus
version = 3
title = "An overdue timer can clear a waiting immediate"
rules = ["immediate-clear", "loop-opens-with-timers"]
source = "Node docs, timers: clearImmediate()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const immediate = setImmediate(() => console.log('immediate'));
setTimeout(() => {
  console.log('timer');
  clearImmediate(immediate);
}, 1);
for (const end = Date.now() + 5; Date.now() < end;);
