/* litmus
version = 3
title = "A rejected top-level await is an uncaught exception"
rules = ["uncaught-exception-is-fatal"]
source = "Node docs, process: 'uncaughtException'"
needs = ["node", "await", "esm", "process-events", "top-level-await"]

[[order]]
lines = ["exit"]
exit_code = 1
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('exit', () => console.log('exit'));
setImmediate(() => console.log('immediate'));
await Promise.reject(new Error('on purpose'));
