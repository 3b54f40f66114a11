/* litmus
version = 3
title = "An async generator's yield awaits its value before next() settles"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"
needs = ["await"]

[[order]]
lines = ["body", "hop 1", "yielded", "hop 2"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
async function* generate() {
  console.log('body');
  yield 'value';
}

generate()
  .next()
  .then(() => console.log('yielded'));
Promise.resolve()
  .then(() => console.log('hop 1'))
  .then(() => console.log('hop 2'));
