/* litmus
version = 3
title = "Overdue timers run list by list, not in the order of their calls or deadlines"
rules = ["timer-list-is-emptied"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait"]
note = "False: the post says that every phase is a first-in, first-out queue."

[[order]]
lines = ["due at 10", "due at 30", "due at 20"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('due at 10'), 10);
setTimeout(() => console.log('due at 20'), 20);
for (const end = Date.now() + 20; Date.now() < end;);
setTimeout(() => console.log('due at 30'), 10);
for (const end = Date.now() + 15; Date.now() < end;);
