/* litmus
version = 3
title = "A top-level await that never settles ends the process with code 13"
rules = ["unsettled-await-fails"]
source = "Node docs, process: exit codes"
needs = ["node", "await", "esm", "process-events", "top-level-await"]

[[order]]
lines = ["beforeExit", "exit"]
exit_code = 13
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', () => console.log('exit'));
await new Promise(() => {});
console.log('resumed');
