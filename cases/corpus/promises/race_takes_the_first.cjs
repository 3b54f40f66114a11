/* litmus
version = 3
title = "Promise.race of settled promises takes the first, one microtask later"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["hop 1", "left", "hop 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.race([Promise.resolve('left'), Promise.resolve('right')]).then((side) => console.log(side));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
