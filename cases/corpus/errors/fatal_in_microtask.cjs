/* litmus
version = 3
title = "An exception in a queueMicrotask callback is uncaught, and not a rejection"
rules = ["uncaught-exception-is-fatal"]
source = "Node docs, process: 'uncaughtException'"
needs = ["node", "process-events", "queue-microtask"]

[[order]]
lines = ["first"]
exit_code = 1
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
queueMicrotask(() => {
  console.log('first');
  throw new Error('on purpose');
});
queueMicrotask(() => console.log('second'));
