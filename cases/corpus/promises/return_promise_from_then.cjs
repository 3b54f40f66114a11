/* litmus
version = 3
title = "Returning a promise from a reaction takes two more microtasks"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["hop 1", "hop 2", "hop 3", "adopted", "hop 4"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve()
  .then(() => Promise.resolve())
  .then(() => console.log('adopted'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'))
  .then(() => console.log('hop 3'))
  .then(() => console.log('hop 4'));
