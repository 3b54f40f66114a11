/* litmus
version = 3
title = "Awaiting a settled promise takes one microtask"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"
needs = ["await"]

[[order]]
lines = ["resumed", "hop 1", "hop 2"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
(async () => {
  await Promise.resolve();
  console.log('resumed');
})();
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
