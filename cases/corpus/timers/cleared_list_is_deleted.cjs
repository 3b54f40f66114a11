/* litmus
version = 3
title = "Clearing a list's only timer forgets the list's expiry"
rules = ["timer-earliest-list-first", "timer-clear"]
source = "Node, lib/timers.js, unenroll"
needs = ["node", "busy-wait"]

[[order]]
lines = ["due at 20", "due at 30"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
clearTimeout(setTimeout(() => {}, 10));
setTimeout(() => console.log('due at 20'), 20);
for (const end = Date.now() + 20; Date.now() < end;);
setTimeout(() => console.log('due at 30'), 10);
for (const end = Date.now() + 15; Date.now() < end;);
