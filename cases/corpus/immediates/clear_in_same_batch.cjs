/* litmus
version = 3
title = "An immediate can clear the next one of its batch"
rules = ["immediate-clear"]
source = "Node docs, timers: clearImmediate()"
needs = ["node"]

[[order]]
lines = ["one", "three"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => {
  console.log('one');
  clearImmediate(two);
});
const two = setImmediate(() => console.log('two'));
setImmediate(() => console.log('three'));
