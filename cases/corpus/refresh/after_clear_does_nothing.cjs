/* litmus
version = 3
title = "refresh() does not revive a cleared timer"
rules = ["refresh-revives", "timer-clear"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "refresh"]

[[order]]
lines = ["other"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const timer = setTimeout(() => console.log('cleared'), 1);
clearTimeout(timer);
timer.refresh();
setTimeout(() => console.log('other'), 5);
