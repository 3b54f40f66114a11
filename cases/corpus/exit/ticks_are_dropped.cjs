/* litmus
version = 3
title = "Ticks, timers and immediates queued by an exit listener never run"
rules = ["exit-drops-ticks"]
source = "Node docs, process: 'exit'"
needs = ["node", "busy-wait", "process-events"]

[[order]]
lines = ["exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => {
  console.log('exit');
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
