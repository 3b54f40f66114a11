/* litmus
version = 3
title = "A delay above 2147483647 is a delay of 1"
rules = ["timer-least-delay"]
source = "Node docs, timers: setTimeout()"
needs = ["node", "busy-wait"]

[[order]]
lines = ["one", "huge", "one again"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('huge'), 2 ** 31);
setTimeout(() => console.log('one again'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
