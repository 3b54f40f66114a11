/* litmus
version = 3
title = "Clearing a list's first timer leaves the list its old expiry"
rules = ["timer-earliest-list-first", "timer-clear"]
source = "Node, lib/timers.js, unenroll"
needs = ["node", "busy-wait"]

[[order]]
lines = ["due at 30", "due at 20"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const head = setTimeout(() => {}, 10);
setTimeout(() => console.log('due at 20'), 20);
for (const end = Date.now() + 20; Date.now() < end;);
setTimeout(() => console.log('due at 30'), 10);
clearTimeout(head);
for (const end = Date.now() + 15; Date.now() < end;);
