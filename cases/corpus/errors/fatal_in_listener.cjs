/* litmus
version = 3
title = "An exception in the uncaughtException listener ends the process with code 7"
rules = ["uncaught-exception-is-fatal"]
source = "Node docs, process: exit codes"
needs = ["node", "process-events", "survive-throw"]

[[order]]
lines = ["caught"]
exit_code = 7
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
process.on('uncaughtException', () => {
  console.log('caught');
  throw new Error('again');
});
setImmediate(() => {
  throw new Error('on purpose');
});
