/* litmus
version = 3
title = "abort() calls its listeners before it returns"
rules = ["abort-is-synchronous"]
source = "Node docs, globals: AbortSignal"
needs = ["abort-signal"]

[[order]]
lines = ["abort", "returned", "promise"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const controller = new AbortController();
controller.signal.addEventListener('abort', () => console.log('abort'));
Promise.resolve().then(() => console.log('promise'));
controller.abort();
console.log('returned');
