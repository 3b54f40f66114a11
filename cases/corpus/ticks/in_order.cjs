/* litmus
version = 3
title = "Ticks run in the order of their calls, with their arguments"
rules = ["ticks-run-out"]
source = "Node docs, process.nextTick()"
needs = ["node"]

[[order]]
lines = ["one", "two and more", "three"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.nextTick(console.log, 'one');
process.nextTick(console.log, 'two', 'and', 'more');
process.nextTick(console.log, 'three');
