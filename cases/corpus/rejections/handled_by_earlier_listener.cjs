/* litmus
version = 3
title = "From Node 20, a rejection is reported although its round has just handled it"
rules = ["rejection-round-is-fixed"]
source = "Node, lib/internal/process/promises.js, processPromiseRejections"
needs = ["node", "process-events"]

[[order]]
on = ["node@20.."]
lines = ["unhandled one", "unhandled two"]
seen = ["node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@..18"]
lines = ["unhandled one"]
seen = ["node@10", "node@12", "node@18"]
*/
process.on('unhandledRejection', (reason) => {
  console.log(`unhandled ${reason}`);
  two.catch(() => {});
});
process.on('rejectionHandled', () => console.log('rejectionHandled'));
Promise.reject('one');
const two = Promise.reject('two');
