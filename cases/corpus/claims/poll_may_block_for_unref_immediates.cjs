/* litmus
version = 3
title = "An unref'd immediate may wait in poll until the next timer is due"
rules = ["unref-immediate-lets-loop-end"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "unref"]
note = "The post says that poll never blocks while a callback is queued. It does if that callback is unref'd."

[[order]]
lines = ["unref immediate", "timer", "next immediate"]
seen = ["node@10", "node@20"]

[[order]]
lines = ["unref immediate", "next immediate", "timer"]
seen = ["node@12", "node@18", "node@22", "node@24", "node@26"]
argued.rule = "unref-immediate-lets-loop-end"
argued.why = "Something else, such as a garbage collection task, wakes poll early."
*/
setTimeout(() => console.log('timer'), 40);
setImmediate(() => {
  console.log('unref immediate');
  setImmediate(() => console.log('next immediate'));
}).unref();
