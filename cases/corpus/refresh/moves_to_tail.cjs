/* litmus
version = 3
title = "A refreshed timer goes behind the others of its delay"
rules = ["refresh-restarts"]
source = "Node docs, timers: timeout.refresh()"
needs = ["node", "refresh"]

[[order]]
lines = ["second", "first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const first = setTimeout(() => console.log('first'), 5);
setTimeout(() => console.log('second'), 5);
first.refresh();
