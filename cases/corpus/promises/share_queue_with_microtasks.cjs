/* litmus
version = 3
title = "Promise jobs and queueMicrotask callbacks keep their common order"
rules = ["one-microtask-queue"]
source = "Node docs, globals: queueMicrotask()"
needs = ["queue-microtask"]

[[order]]
lines = ["promise one", "microtask one", "promise two", "microtask two"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve().then(() => console.log('promise one'));
queueMicrotask(() => console.log('microtask one'));
Promise.resolve().then(() => console.log('promise two'));
queueMicrotask(() => console.log('microtask two'));
