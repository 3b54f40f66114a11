/* litmus
version = 3
title = "A long timer precedes a short one that was set much later"
rules = ["timer-earliest-list-first"]
source = "Node, lib/internal/timers.js, compareTimersLists"
needs = ["node", "busy-wait"]

[[order]]
lines = ["long", "short"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('long'), 10);
for (const end = Date.now() + 20; Date.now() < end;);
setTimeout(() => console.log('short'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
