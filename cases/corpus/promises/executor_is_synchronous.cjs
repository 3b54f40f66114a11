/* litmus
version = 3
title = "An executor runs at once, and goes on after resolve"
rules = ["code-runs-in-order", "sync-first"]
source = "ECMA-262, Jobs"

[[order]]
lines = ["executor", "after resolve", "script", "reaction"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
new Promise((resolve) => {
  console.log('executor');
  resolve();
  console.log('after resolve');
}).then(() => console.log('reaction'));
console.log('script');
