/* litmus
version = 3
title = "Awaiting a thenable takes two microtasks"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"
needs = ["await"]

[[order]]
lines = ["hop 1", "resumed", "hop 2"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
(async () => {
  await { then: (resolve) => resolve() };
  console.log('resumed');
})();
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
