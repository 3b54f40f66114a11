/* litmus
version = 3
title = "A round reports late handlers before new rejections"
rules = ["rejections-in-order", "late-handler-is-reported"]
source = "Node, lib/internal/process/promises.js, processPromiseRejections"
needs = ["node", "process-events"]

[[order]]
lines = ["unhandled old", "rejectionHandled", "unhandled new"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
const old = Promise.reject('old');
setImmediate(() => {
  Promise.reject('new');
  old.catch(() => {});
});
