/* litmus
version = 1
title = "A string handler runs as a script, in its turn, with its microtasks after it"
rules = ["timeout-order", "task-then-microtasks"]
source = "HTML, timer initialization steps"
needs = ["dom"]

[[order]]
lines = ["string", "microtask", "function"]
seen = ["chromium@156"]
*/
setTimeout("console.log('string'); queueMicrotask(() => console.log('microtask'))", 0);
setTimeout(() => console.log('function'), 0);
