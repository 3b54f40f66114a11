/* litmus
version = 3
title = "A rejection takes a microtask for each link that it passes"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["hop 1", "hop 2", "caught", "hop 3"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.reject(new Error('on purpose'))
  .then(() => console.log('skipped'))
  .then(() => console.log('skipped'))
  .catch(() => console.log('caught'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'))
  .then(() => console.log('hop 3'));
