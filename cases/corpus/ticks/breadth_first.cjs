/* litmus
version = 3
title = "Nested ticks run level by level"
rules = ["ticks-run-out"]
source = "Node docs, process.nextTick()"
needs = ["node"]

[[order]]
lines = ["left", "right", "left child", "right child"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
for (const side of ['left', 'right']) {
  process.nextTick(() => {
    console.log(side);
    process.nextTick(() => console.log(`${side} child`));
  });
}
