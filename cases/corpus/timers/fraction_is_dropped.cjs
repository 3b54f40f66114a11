/* litmus
version = 3
title = "A delay of 1.9 shares the list of 1"
rules = ["timer-delay-truncated"]
source = "Node docs, timers: setTimeout()"
needs = ["node", "busy-wait", "fractional-delay"]
note = "Node 10 gives the fraction a list of its own, which the loop does not model."

[[order]]
lines = ["one", "fraction", "one again"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('fraction'), 1.9);
setTimeout(() => console.log('one again'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
