/* litmus
version = 3
title = "Promise.resolve of a promise adds no microtask"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["reaction", "hop 1"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve(Promise.resolve()).then(() => console.log('reaction'));
Promise.resolve().then(() => console.log('hop 1'));
