/* litmus
version = 1
title = "There is one microtask queue, shared by promises, queueMicrotask and mutation observers"
rules = ["window-microtask-queue"]
source = "The second document: each event loop has one microtask queue"
needs = ["dom"]

[[order]]
lines = ["queued 1", "promise 1", "observer", "queued 2", "promise 2"]
seen = ["chromium@156"]
*/
const text = document.createTextNode('');
new MutationObserver(() => console.log('observer')).observe(text, { characterData: true });
queueMicrotask(() => console.log('queued 1'));
Promise.resolve().then(() => console.log('promise 1'));
text.data = 'changed';
queueMicrotask(() => console.log('queued 2'));
Promise.resolve().then(() => console.log('promise 2'));
