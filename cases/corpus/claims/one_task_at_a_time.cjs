/* litmus
version = 3
title = "From Node 11, microtasks run after each task, as in a browser"
rules = ["timer-drain-between"]
source = "Blog post B (see docs/claims.md)"
needs = ["busy-wait"]

[[order]]
on = ["node@12..", "browser"]
lines = ["first", "promise", "second"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["first", "second", "promise"]
seen = ["node@10"]
*/
setTimeout(() => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise'));
}, 1);
setTimeout(() => console.log('second'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
