/* litmus
version = 3
title = "Unref'd work set by beforeExit never runs"
rules = ["before-exit-revives", "unref-immediate-lets-loop-end"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "process-events", "unref"]

[[order]]
lines = ["beforeExit", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.once('beforeExit', () => {
  console.log('beforeExit');
  setImmediate(() => console.log('unref')).unref();
});
process.on('exit', () => console.log('exit'));
