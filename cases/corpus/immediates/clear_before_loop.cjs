/* litmus
version = 3
title = "An immediate cleared by the main script never runs"
rules = ["immediate-clear"]
source = "Node docs, timers: clearImmediate()"
needs = ["node"]

[[order]]
lines = ["one", "three"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('one'));
const two = setImmediate(() => console.log('two'));
setImmediate(() => console.log('three'));
clearImmediate(two);
