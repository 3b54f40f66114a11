/* litmus
version = 3
title = "An immediate set by a tick of the check phase waits for the next iteration"
rules = ["immediate-nested-waits"]
source = "Node docs, timers: setImmediate()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["first", "second", "timer", "from tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  console.log('first');
  process.nextTick(() => setImmediate(() => console.log('from tick')));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
setImmediate(() => console.log('second'));
