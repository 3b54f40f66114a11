/* litmus
version = 3
title = "An unref'd immediate set in a module's tick runs in the batch of a ref'd one"
rules = ["immediates-in-order"]
source = "Found by fuzzing Bun 1.5"
needs = ["node", "esm", "unref"]

[[order]]
lines = ["ref", "unref"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.nextTick(() => setImmediate(() => console.log('unref')).unref());
setImmediate(() => console.log('ref'));
