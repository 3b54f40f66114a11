/* litmus
version = 3
title = "A listener's tick waits for the other reports of its round"
rules = ["rejections-in-order"]
source = "Node, lib/internal/process/promises.js, processPromiseRejections"
needs = ["node", "process-events"]

[[order]]
lines = ["unhandled one", "unhandled two", "tick one", "tick two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => {
  console.log(`unhandled ${reason}`);
  process.nextTick(() => console.log(`tick ${reason}`));
});
Promise.reject('one');
Promise.reject('two');
