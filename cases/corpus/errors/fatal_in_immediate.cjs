/* litmus
version = 3
title = "An uncaught exception in an immediate drops the rest of its batch"
rules = ["uncaught-exception-is-fatal"]
source = "Node docs, process: 'uncaughtException'"
needs = ["node"]

[[order]]
lines = ["first"]
exit_code = 1
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  console.log('first');
  throw new Error('on purpose');
});
setImmediate(() => console.log('second'));
