/* litmus
version = 3
title = "From Node 11, an unref'd timer keeps its place in its list"
rules = ["unref-timer-still-fires", "timer-list-in-order"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "busy-wait", "unref"]
note = "Node 10 gives an unref'd timer a libuv timer of its own."

[[order]]
on = ["node@12.."]
lines = ["first", "unref", "last"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "last", "unref"]
seen = ["node@10"]
*/
setTimeout(() => console.log('first'), 1);
setTimeout(() => console.log('unref'), 1).unref();
setTimeout(() => console.log('last'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
