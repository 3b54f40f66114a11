/* litmus
version = 3
title = "Outside an I/O callback, neither the timeout nor the immediate is sure to win"
rules = ["loop-opens-with-timers"]
source = "Blog post B (see docs/claims.md), fifth example"
needs = ["node"]

[[order]]
lines = ["winner: timeout", "loser: immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["winner: immediate", "loser: timeout"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const places = ['winner', 'loser'];
const arrive = (name) => console.log(`${places.shift()}: ${name}`);

setTimeout(arrive, 0, 'timeout');
setImmediate(arrive, 'immediate');
