/* litmus
version = 3
title = "A rejection made by a listener is reported in the next round"
rules = ["rejections-in-order", "rejection-waits-for-drain"]
source = "Node, lib/internal/process/promises.js, processPromiseRejections"
needs = ["node", "process-events"]

[[order]]
lines = ["unhandled one", "tick", "unhandled two", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => {
  console.log(`unhandled ${reason}`);
  if (reason === 'two') return;
  Promise.reject('two');
  process.nextTick(() => console.log('tick'));
});
Promise.reject('one');
setImmediate(() => console.log('immediate'));
