/* litmus
version = 3
title = "From Node 11, a tick between immediates can clear the next two"
rules = ["immediate-clear", "immediate-drain-between"]
source = "Node docs, timers: clearImmediate()"
needs = ["node"]

[[order]]
on = ["node@12.."]
lines = ["one", "four"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["one", "two", "three", "four"]
seen = ["node@10"]
*/
setImmediate(() => {
  console.log('one');
  process.nextTick(() => {
    clearImmediate(two);
    clearImmediate(three);
  });
});
const two = setImmediate(() => console.log('two'));
const three = setImmediate(() => console.log('three'));
setImmediate(() => console.log('four'));
