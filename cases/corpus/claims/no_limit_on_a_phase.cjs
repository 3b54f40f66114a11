/* litmus
version = 3
title = "Two thousand immediates run in one check phase"
rules = ["immediates-in-order"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait"]
note = "False: the post says that a phase stops at a largest number of callbacks."

[[order]]
lines = ["timer after 2000 immediates"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let count = 0;
setImmediate(() => {
  setTimeout(() => console.log(`timer after ${count} immediates`), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
for (let i = 0; i < 2000; i++) setImmediate(() => count++);
