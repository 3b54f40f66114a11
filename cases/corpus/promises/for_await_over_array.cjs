/* litmus
version = 3
title = "for await over an array takes two microtasks an item"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"
needs = ["await"]

[[order]]
lines = ["hop 1", "first", "hop 2", "hop 3", "second", "hop 4"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
(async () => {
  for await (const item of ['first', 'second']) console.log(item);
})();
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'))
  .then(() => console.log('hop 3'))
  .then(() => console.log('hop 4'));
