/* litmus
version = 3
title = "An immediate set by a promise job of beforeExit starts the loop again"
rules = ["before-exit-revives"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "process-events"]

[[order]]
lines = ["beforeExit", "immediate", "beforeExit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () =>
  Promise.resolve().then(() => setImmediate(() => console.log('immediate'))),
);
