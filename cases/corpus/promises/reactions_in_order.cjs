/* litmus
version = 3
title = "Reactions to one promise run in the order in which they were added"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["first", "second", "chained to first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const promise = Promise.resolve();
promise.then(() => console.log('first')).then(() => console.log('chained to first'));
promise.then(() => console.log('second'));
