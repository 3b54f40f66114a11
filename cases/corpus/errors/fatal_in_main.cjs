/* litmus
version = 3
title = "An uncaught exception in the main script drops all that it queued"
rules = ["uncaught-exception-is-fatal"]
source = "Node docs, process: 'uncaughtException'"
needs = ["node", "process-events"]

[[order]]
lines = ["exit 1"]
exit_code = 1
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', (code) => console.log(`exit ${code}`));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log('immediate'));
throw new Error('on purpose');
