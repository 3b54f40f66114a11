/* litmus
version = 3
title = "The process does not wait for AbortSignal.timeout"
rules = ["abort-is-synchronous", "unref-timer-lets-loop-end"]
source = "Node docs, globals: AbortSignal"
needs = ["node", "abort-signal"]

[[order]]
lines = ["main"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
AbortSignal.timeout(10).addEventListener('abort', () => console.log('abort'));
console.log('main');
