/* litmus
version = 3
title = "From libuv 1.45, the loop's last iteration ends with a timers phase"
rules = ["life-is-tested-once"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait", "unref"]
note = "Outdated: the post says that an iteration starts with timers. The move shows only through unref'd work."

[[order]]
on = ["libuv@1.45.."]
lines = ["immediate", "unref timer"]
seen = ["node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["libuv@..1.44"]
lines = ["immediate"]
seen = ["node@10", "node@12", "node@18"]
*/
setImmediate(() => {
  console.log('immediate');
  setTimeout(() => console.log('unref timer'), 1).unref();
  for (const end = Date.now() + 5; Date.now() < end;);
});
