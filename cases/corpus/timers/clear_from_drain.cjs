/* litmus
version = 3
title = "From Node 11, a promise job between two timers can clear the second"
rules = ["timer-clear", "timer-drain-between"]
source = "Node docs, timers: clearTimeout()"
needs = ["busy-wait"]

[[order]]
on = ["node@12..", "browser"]
lines = ["first", "third"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "third"]
seen = ["node@10"]
*/
setTimeout(() => {
  console.log('first');
  Promise.resolve().then(() => clearTimeout(second));
}, 1);
const second = setTimeout(() => console.log('second'), 1);
setTimeout(() => console.log('third'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
