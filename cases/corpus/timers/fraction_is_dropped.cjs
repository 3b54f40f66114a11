/* litmus
version = 1
title = "From Node 11, a delay of 1.9 shares the list of 1"
rules = ["timer-delay-truncated"]
source = "Node docs, timers: setTimeout()"
needs = ["node", "busy-wait"]

[[order]]
on = ["node@12.."]
lines = ["one", "fraction", "one again"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["one", "one again", "fraction"]
seen = ["node@10"]
*/
setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('fraction'), 1.9);
setTimeout(() => console.log('one again'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
