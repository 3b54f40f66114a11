/* litmus
version = 1
title = "refresh() counts the delay from now"
rules = ["refresh-restarts"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "busy-wait", "refresh"]

[[order]]
lines = ["other", "refreshed"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const timer = setTimeout(() => console.log('refreshed'), 30);
setTimeout(() => console.log('other'), 35);
for (const end = Date.now() + 20; Date.now() < end;);
timer.refresh();
