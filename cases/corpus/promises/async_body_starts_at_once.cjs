/* litmus
version = 3
title = "An async function runs at once, up to its first await"
rules = ["code-runs-in-order", "sync-first"]
source = "ECMA-262, Jobs"
needs = ["await"]

[[order]]
lines = ["body", "script", "resumed"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
(async () => {
  console.log('body');
  await null;
  console.log('resumed');
})();
console.log('script');
