/* litmus
version = 3
title = "Reactions to fulfilled and rejected promises share one queue"
rules = ["promise-hops"]
source = "Blog post A (see docs/claims.md)"

[[order]]
lines = ["fulfilled one", "rejected", "fulfilled two", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('timer'), 0);
Promise.resolve().then(() => console.log('fulfilled one'));
Promise.reject(new Error('on purpose')).catch(() => console.log('rejected'));
Promise.resolve().then(() => console.log('fulfilled two'));
