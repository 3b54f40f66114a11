/* litmus
version = 3
title = "A list gives way to other lists once its next timer is not due"
rules = ["timer-list-is-emptied", "timer-never-early"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "busy-wait"]

[[order]]
lines = ["early", "other list", "late"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('early'), 20);
setTimeout(() => console.log('other list'), 25);
for (const end = Date.now() + 30; Date.now() < end;);
setTimeout(() => console.log('late'), 20);
