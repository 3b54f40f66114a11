/* litmus
version = 3
title = "Immediates run in the order of their calls"
rules = ["immediates-in-order"]
source = "Node docs, timers: setImmediate()"
needs = ["node"]

[[order]]
lines = ["one", "two", "three"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('one'));
setImmediate(() => console.log('two'));
setImmediate(() => console.log('three'));
