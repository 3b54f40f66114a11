/* litmus
version = 3
title = "Setting exitCode lets the loop finish"
rules = ["before-exit-revives"]
source = "Node docs, process.exitCode"
needs = ["node", "process-events"]

[[order]]
lines = ["timer", "beforeExit 5", "exit 5"]
exit_code = 5
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('beforeExit', (code) => console.log(`beforeExit ${code}`));
process.on('exit', (code) => console.log(`exit ${code}`));
process.exitCode = 5;
setTimeout(() => console.log('timer'), 1);
