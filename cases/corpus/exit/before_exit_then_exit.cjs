/* litmus
version = 3
title = "beforeExit and exit follow the last callback"
rules = ["before-exit-revives"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "process-events"]

[[order]]
lines = ["timer", "beforeExit", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
process.on('beforeExit', () => console.log('beforeExit'));
setTimeout(() => console.log('timer'), 1);
