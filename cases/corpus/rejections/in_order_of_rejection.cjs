/* litmus
version = 3
title = "Rejections are reported in the order in which they happened"
rules = ["rejections-in-order"]
source = "Node, lib/internal/process/promises.js, processPromiseRejections"
needs = ["node", "process-events"]

[[order]]
lines = ["unhandled made second", "unhandled made first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
let reject;
new Promise((_, fail) => {
  reject = fail;
});
Promise.reject('made second');
reject('made first');
