/* litmus
version = 3
title = "A handled exception queues an empty immediate, which lets unref'd work run"
rules = ["throw-skips-drain", "dead-loop-is-skipped"]
source = "Node, lib/internal/process/execution.js, createOnGlobalUncaughtException"
needs = ["node", "process-events", "survive-throw", "unref"]

[[order]]
lines = ["caught", "unref"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => console.log('unref')).unref();
throw new Error('on purpose');
