/* litmus
version = 3
title = "The script ends, then its promise job runs, then its timeout"
rules = ["sync-first"]
source = "Blog post B (see docs/claims.md), first example"

[[order]]
lines = ["start", "end", "promise", "timeout"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
console.log('start');
setTimeout(() => console.log('timeout'), 0);
Promise.resolve().then(() => console.log('promise'));
console.log('end');
