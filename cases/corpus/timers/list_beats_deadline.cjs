/* litmus
version = 3
title = "A due timer rides with its list, ahead of an earlier deadline"
rules = ["timer-list-is-emptied"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "busy-wait"]

[[order]]
lines = ["due at 1", "due at 21", "due at 10"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('due at 1'), 1);
setTimeout(() => console.log('due at 10'), 10);
for (const end = Date.now() + 20; Date.now() < end;);
setTimeout(() => console.log('due at 21'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
