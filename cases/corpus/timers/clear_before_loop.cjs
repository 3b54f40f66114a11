/* litmus
version = 3
title = "A timer cleared by the main script never fires"
rules = ["timer-clear"]
source = "Node docs, timers: clearTimeout()"
needs = ["busy-wait"]

[[order]]
lines = ["kept"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const doomed = setTimeout(() => console.log('cleared'), 1);
setTimeout(() => console.log('kept'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
clearTimeout(doomed);
