/* litmus
version = 3
title = "Nested immediates run level by level"
rules = ["immediates-in-order", "immediate-nested-waits"]
source = "Node docs, timers: setImmediate()"
needs = ["node"]

[[order]]
lines = ["left", "right", "left child", "right child"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
for (const side of ['left', 'right']) {
  setImmediate(() => {
    console.log(side);
    setImmediate(() => console.log(`${side} child`));
  });
}
