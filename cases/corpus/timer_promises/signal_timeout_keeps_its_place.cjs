/* litmus
version = 3
title = "AbortSignal.timeout fires from the timer list of its delay"
rules = ["abort-is-synchronous", "timer-list-in-order"]
source = "Node docs, globals: AbortSignal"
needs = ["node", "abort-signal", "busy-wait"]

[[order]]
lines = ["before", "abort", "after"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
setTimeout(() => console.log('before'), 1);
const signal = AbortSignal.timeout(1);
signal.addEventListener('abort', () => console.log('abort'));
setTimeout(() => console.log('after'), 1);
for (const end = Date.now() + 5; Date.now() < end;);
