/* litmus
version = 3
title = "An immediate runs between two timers of one delay if only the first is due"
rules = ["timer-never-early"]
source = "Node docs, timers: setTimeout()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["first", "immediate", "second"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('first'), 20);
for (const end = Date.now() + 25; Date.now() < end;);
setTimeout(() => console.log('second'), 20);
setImmediate(() => console.log('immediate'));
