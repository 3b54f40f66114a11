/* litmus
version = 3
title = "A delay of 0 is a delay of 1, and does not overtake it"
rules = ["timer-least-delay"]
source = "Node docs, timers: setTimeout()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["one", "zero", "one again"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('zero'), 0);
setTimeout(() => console.log('one again'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
