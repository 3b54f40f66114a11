/* litmus
version = 3
title = "From Node 15, a rejection with no listener ends the process after the drain"
rules = ["unhandled-rejection-is-fatal"]
source = "Node docs, command line: --unhandled-rejections"
needs = ["node", "process-events"]

[[order]]
on = ["node@18.."]
lines = ["tick", "promise", "exit"]
exit_code = 1
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@..12"]
lines = ["tick", "promise", "immediate", "exit"]
seen = ["node@10", "node@12"]
*/
process.on('exit', () => console.log('exit'));
Promise.reject(new Error('on purpose'));
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
