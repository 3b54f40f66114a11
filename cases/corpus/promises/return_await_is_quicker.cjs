/* litmus
version = 3
title = "In an async function, return await settles one microtask before a plain return of a promise"
rules = ["promise-hops"]
source = "ECMA-262, NewPromiseResolveThenableJob and Await"
needs = ["await"]

[[order]]
lines = ["value", "awaited promise", "returned promise"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
(async () => Promise.resolve())().then(() => console.log('returned promise'));
(async () => await Promise.resolve())().then(() => console.log('awaited promise'));
(async () => 'plain')().then(() => console.log('value'));
