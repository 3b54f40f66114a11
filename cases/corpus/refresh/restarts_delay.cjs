/* litmus
version = 3
title = "refresh() counts the delay from now"
rules = ["refresh-restarts"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "busy-wait", "refresh"]

[[order]]
lines = ["other", "refreshed"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["windows"]
lines = ["refreshed", "other"]
argued.rule = "waits-end-on-a-tick"
argued.why = "The wait for the old deadline ends so late that the new one is due, in the list that is first."
*/
const timer = setTimeout(() => console.log('refreshed'), 30);
setTimeout(() => console.log('other'), 35);
for (const end = Date.now() + 20; Date.now() < end;);
timer.refresh();
