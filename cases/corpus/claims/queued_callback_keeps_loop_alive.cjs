/* litmus
version = 3
title = "A waiting timer and a waiting immediate each keep the process running"
rules = ["unref-timer-lets-loop-end"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "process-events"]

[[order]]
lines = ["timer", "immediate", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('immediate'));
}, 10);
