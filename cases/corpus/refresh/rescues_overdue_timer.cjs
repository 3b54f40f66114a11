/* litmus
version = 3
title = "refresh() postpones a timer that is overdue and has not fired"
rules = ["refresh-restarts"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "busy-wait", "refresh"]

[[order]]
lines = ["immediate", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const timer = setTimeout(() => console.log('timer'), 20);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 25; Date.now() < end;);
timer.refresh();
