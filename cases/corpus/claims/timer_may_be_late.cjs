/* litmus
version = 3
title = "A due timer cannot interrupt running code"
rules = ["sync-first"]
source = "Blog post A (see docs/claims.md)"
needs = ["busy-wait"]

[[order]]
lines = ["still busy", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 10; Date.now() < end;);
console.log('still busy');
