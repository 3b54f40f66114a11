/* litmus
version = 3
title = "Promise.any and Promise.allSettled each take one microtask"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"
needs = ["modern-syntax"]

[[order]]
lines = ["hop 1", "any", "all settled", "hop 2"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const inputs = [Promise.reject(new Error('on purpose')), Promise.resolve()];
Promise.any(inputs).then(() => console.log('any'));
Promise.allSettled(inputs).then(() => console.log('all settled'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
