/* litmus
version = 3
title = "An overdue timeout precedes an immediate that was set before it"
rules = ["loop-opens-with-timers"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait"]
note = "False as stated: the post opens by saying that setImmediate runs before setTimeout."

[[order]]
lines = ["timeout", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timeout'), 0);
for (const end = Date.now() + 5; Date.now() < end;);
