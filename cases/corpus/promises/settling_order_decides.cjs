/* litmus
version = 3
title = "Reactions are queued when their promise settles, not when they are added"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"

[[order]]
lines = ["added second", "added first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const resolvers = [];
new Promise((resolve) => resolvers.push(resolve)).then(() => console.log('added first'));
new Promise((resolve) => resolvers.push(resolve)).then(() => console.log('added second'));
resolvers[1]();
resolvers[0]();
