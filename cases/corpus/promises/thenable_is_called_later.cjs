/* litmus
version = 3
title = "A thenable's then is called in a microtask of its own"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["script", "then called", "hop 1", "adopted", "hop 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve({
  then(resolve) {
    console.log('then called');
    resolve();
  },
}).then(() => console.log('adopted'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
console.log('script');
