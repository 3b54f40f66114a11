/* litmus
version = 3
title = "process.exit() in an exit listener skips the other listeners"
rules = ["explicit-exit-is-immediate"]
source = "Node docs, process.exit()"
needs = ["node", "process-events"]

[[order]]
lines = ["first listener"]
exit_code = 4
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => {
  console.log('first listener');
  process.exit(4);
});
process.on('exit', () => console.log('second listener'));
