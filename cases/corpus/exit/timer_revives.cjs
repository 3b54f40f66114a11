/* litmus
version = 3
title = "A timer set by beforeExit starts the loop again"
rules = ["before-exit-revives"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "process-events"]

[[order]]
lines = ["beforeExit", "timer", "beforeExit", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => setTimeout(() => console.log('timer'), 1));
process.on('exit', () => console.log('exit'));
