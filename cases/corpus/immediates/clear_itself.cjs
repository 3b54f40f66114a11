/* litmus
version = 3
title = "Clearing the running immediate changes nothing"
rules = ["immediate-clear"]
source = "Node docs, timers: clearImmediate()"
needs = ["node"]

[[order]]
lines = ["one", "two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const one = setImmediate(() => {
  clearImmediate(one);
  console.log('one');
});
setImmediate(() => console.log('two'));
