/* litmus
version = 1
title = "The observer's place among microtasks is that of the first mutation"
rules = ["observer-queued-at-first"]
source = "DOM, queue a mutation observer microtask"
needs = ["dom"]

[[order]]
lines = ["before", "observer", "between", "after"]
seen = ["chromium@156"]
*/
const text = document.createTextNode('');
new MutationObserver(() => console.log('observer')).observe(text, { characterData: true });
Promise.resolve().then(() => console.log('before'));
text.data = 'one';
Promise.resolve().then(() => console.log('between'));
text.data = 'two';
Promise.resolve().then(() => console.log('after'));
