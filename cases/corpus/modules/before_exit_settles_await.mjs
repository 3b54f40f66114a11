/* litmus
version = 3
title = "A beforeExit listener can still settle a top-level await"
rules = ["unsettled-await-fails", "before-exit-revives"]
source = "Node docs, process: exit codes"
needs = ["node", "await", "esm", "process-events", "top-level-await"]

[[order]]
lines = ["resumed"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
await new Promise((resolve) => process.once('beforeExit', resolve));
console.log('resumed');
