/* litmus
version = 3
title = "ref() makes the process wait for a timer again"
rules = ["unref-timer-lets-loop-end"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "unref"]

[[order]]
lines = ["timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timer'), 10)
  .unref()
  .ref();
