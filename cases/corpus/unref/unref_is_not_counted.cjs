/* litmus
version = 3
title = "One ref() undoes any number of unref() calls"
rules = ["unref-timer-lets-loop-end"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "unref"]

[[order]]
lines = ["timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timer'), 10)
  .unref()
  .unref()
  .ref();
