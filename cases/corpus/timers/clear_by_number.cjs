/* litmus
version = 3
title = "From Node 12, a timer can be cleared by its number"
rules = ["timer-clear"]
source = "Node docs, timers: clearTimeout()"
needs = ["node"]

[[order]]
on = ["node@12.."]
lines = ["second"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second"]
seen = ["node@10"]
*/
const first = setTimeout(() => console.log('first'), 1);
setTimeout(() => console.log('second'), 1);
clearTimeout(Number(first));
