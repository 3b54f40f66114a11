/* litmus
version = 1
title = "When the script throws, the error event comes before its microtasks, and its timers still run"
rules = ["throw-is-reported"]
source = "HTML, run a classic script"
needs = ["dom"]

[[order]]
lines = ["error", "microtask", "timeout"]
seen = ["chromium@156"]
*/
addEventListener('error', () => console.log('error'));
setTimeout(() => console.log('timeout'), 0);
queueMicrotask(() => console.log('microtask'));
throw new Error('from the script');
