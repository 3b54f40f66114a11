/* litmus
version = 1
title = "A timer never overtakes an earlier one with a shorter timeout, even when both are overdue"
rules = ["timeout-order"]
source = "HTML, run steps after a timeout"
needs = ["busy-wait"]

[[order]]
lines = ["1 ms", "3 ms"]
seen = ["chromium@156", "node@20"]
*/
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('3 ms'), 3);
for (const end = Date.now() + 10; Date.now() < end;);
