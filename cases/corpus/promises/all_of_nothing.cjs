/* litmus
version = 3
title = "Promise.all of nothing is fulfilled at once"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["all", "hop 1"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.all([]).then(() => console.log('all'));
Promise.resolve().then(() => console.log('hop 1'));
