/* litmus
version = 3
title = "From Node 12, what a rejectionHandled listener queues runs before the next immediate"
rules = ["late-handler-is-reported"]
source = "Found by fuzzing Node 10"
needs = ["node", "process-events"]

[[order]]
on = ["node@12.."]
lines = ["handled", "promise", "immediate"]
seen = ["node@18", "node@20", "node@26"]

[[order]]
on = ["node@10"]
lines = ["handled", "immediate", "promise"]
seen = ["node@10"]

[[order]]
on = ["node@10"]
lines = ["handled", "promise", "immediate"]
argued.rule = "engine-tasks-drain"
argued.why = "A task of V8's own drains in the poll between the two immediates."
*/
process.on('unhandledRejection', () => {});
process.on('rejectionHandled', () => {
  console.log('handled');
  Promise.resolve().then(() => console.log('promise'));
});
const rejected = Promise.reject(new Error('on purpose'));
setImmediate(() => {
  rejected.catch(() => {});
  setImmediate(() => console.log('immediate'));
});
