/* litmus
version = 3
title = "Only the last promise of a chain is reported, once the rejection reaches it"
rules = ["rejections-in-order"]
source = "Node, lib/internal/process/promises.js, processPromiseRejections"
needs = ["node", "process-events"]

[[order]]
lines = ["unhandled short", "unhandled long"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
Promise.reject('long')
  .then(() => {})
  .then(() => {});
Promise.reject('short');
