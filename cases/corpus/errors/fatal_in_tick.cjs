/* litmus
version = 3
title = "An uncaught exception in a tick drops the other ticks"
rules = ["uncaught-exception-is-fatal"]
source = "Node docs, process: 'uncaughtException'"
needs = ["node"]

[[order]]
lines = ["first"]
exit_code = 1
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.nextTick(() => {
  console.log('first');
  throw new Error('on purpose');
});
process.nextTick(() => console.log('second'));
Promise.resolve().then(() => console.log('promise'));
