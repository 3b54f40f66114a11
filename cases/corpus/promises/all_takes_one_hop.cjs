/* litmus
version = 3
title = "Promise.all settles one microtask after its inputs"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["hop 1", "all", "hop 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.all([Promise.resolve(), 'plain']).then(() => console.log('all'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
