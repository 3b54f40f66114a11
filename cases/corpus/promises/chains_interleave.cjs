/* litmus
version = 3
title = "Two chains advance one step at a time"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["left 1", "right 1", "left 2", "right 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve()
  .then(() => console.log('left 1'))
  .then(() => console.log('left 2'));
Promise.resolve()
  .then(() => console.log('right 1'))
  .then(() => console.log('right 2'));
