/* litmus
version = 3
title = "Overdue timers of different delays fire by expiry"
rules = ["timer-earliest-list-first"]
source = "Node, lib/internal/timers.js, compareTimersLists"
needs = ["node", "busy-wait"]

[[order]]
lines = ["short", "middle", "long"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('long'), 30);
setTimeout(() => console.log('short'), 1);
setTimeout(() => console.log('middle'), 15);
for (const end = Date.now() + 40; Date.now() < end;);
