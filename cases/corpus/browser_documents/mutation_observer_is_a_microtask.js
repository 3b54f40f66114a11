/* litmus
version = 1
title = "A mutation observer is called from a microtask, ahead of an earlier timeout"
rules = ["observer-is-a-microtask"]
source = "The second document lists MutationObserver as a microtask"
needs = ["dom"]

[[order]]
lines = ["script", "observer", "timeout"]
seen = ["chromium@156"]
*/
setTimeout(() => console.log('timeout'), 0);
new MutationObserver(() => console.log('observer')).observe(document.body, { attributes: true });
document.body.setAttribute('data-state', 'changed');
console.log('script');
