/* litmus
version = 3
title = "Timers of one delay fire in the order of their calls"
rules = ["timer-list-in-order"]
source = "Node, lib/internal/timers.js, insert"

[[order]]
lines = ["one", "two", "three", "four"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('one'), 5);
setTimeout(() => console.log('two'), 5);
setTimeout(() => console.log('three'), 5);
setTimeout(() => console.log('four'), 5);
