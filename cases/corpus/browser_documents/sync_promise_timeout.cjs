/* litmus
version = 1
title = "Synchronous lines come first, then a promise job, then a zero timeout"
rules = ["task-then-microtasks"]
source = "The second document's first browser example"

[[order]]
lines = ["script starts", "script ends", "promise", "timeout"]
seen = ["chromium@156", "node@20"]
*/
console.log('script starts');
setTimeout(() => console.log('timeout'), 0);
Promise.resolve().then(() => console.log('promise'));
console.log('script ends');
