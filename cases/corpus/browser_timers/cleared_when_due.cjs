/* litmus
version = 1
title = "A timer that is due does not run once an earlier one has cleared it"
rules = ["cleared-timeout"]
source = "HTML, timer initialization steps"
needs = ["busy-wait"]

[[order]]
lines = ["first", "third"]
seen = ["chromium@156", "node@20"]
*/
setTimeout(() => {
  console.log('first');
  clearTimeout(second);
}, 1);
const second = setTimeout(() => console.log('second'), 1);
setTimeout(() => console.log('third'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
