/* litmus
version = 3
title = "Unref'ing the last timer from a callback ends the process"
rules = ["unref-timer-lets-loop-end"]
source = "Node docs, timers: timeout.unref()"
needs = ["node", "process-events", "unref"]

[[order]]
lines = ["immediate", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
const timer = setTimeout(() => console.log('timer'), 40);
setImmediate(() => {
  console.log('immediate');
  timer.unref();
});
