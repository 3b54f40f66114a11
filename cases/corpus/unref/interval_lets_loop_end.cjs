/* litmus
version = 3
title = "The process does not wait for an unref'd interval"
rules = ["unref-timer-lets-loop-end"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "unref"]

[[order]]
lines = ["kept"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const interval = setInterval(() => {
  console.log('unref');
  clearInterval(interval);
}, 40);
interval.unref();
setImmediate(() => console.log('kept'));
