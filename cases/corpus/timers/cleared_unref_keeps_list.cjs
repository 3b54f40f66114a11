/* litmus
version = 3
title = "From Node 11, clearing an unref'd timer leaves its empty list in place"
rules = ["timer-earliest-list-first", "timer-clear"]
source = "Node, lib/timers.js, unenroll"
needs = ["node", "busy-wait", "unref"]

[[order]]
on = ["node@12.."]
lines = ["due at 30", "due at 20"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["due at 20", "due at 30"]
seen = ["node@10"]
*/
clearTimeout(setTimeout(() => {}, 10).unref());
setTimeout(() => console.log('due at 20'), 20);
for (const end = Date.now() + 20; Date.now() < end;);
setTimeout(() => console.log('due at 30'), 10);
for (const end = Date.now() + 15; Date.now() < end;);
