/* litmus
version = 3
title = "A timeout and an immediate set by an immediate race"
rules = ["immediate-nested-waits", "timer-never-early"]
source = "Node docs, timers: setImmediate()"
needs = ["node"]

[[order]]
lines = ["timeout", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@26"]

[[order]]
lines = ["immediate", "timeout"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
