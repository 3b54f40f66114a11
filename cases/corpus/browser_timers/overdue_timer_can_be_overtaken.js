/* litmus
version = 1
title = "An overdue timer has no claim to run before a later one with a shorter timeout"
rules = ["timeout-order"]
source = "HTML, run steps after a timeout"
needs = ["dom", "busy-wait"]
note = "The standard orders timers by timeout, not by deadline, and lets a browser wait longer."

[[order]]
lines = ["0 ms", "overdue"]
seen = ["chromium@156"]

[[order]]
lines = ["overdue", "0 ms"]
argued.rule = "timeout-order"
argued.why = "Neither timer has to wait for the other."
*/
setTimeout(() => console.log('overdue'), 1);
for (const end = Date.now() + 10; Date.now() < end;);
setTimeout(() => console.log('0 ms'), 0);
