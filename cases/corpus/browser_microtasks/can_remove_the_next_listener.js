/* litmus
version = 1
title = "A microtask between two listeners can remove the second"
rules = ["checkpoint-between-listeners"]
source = "DOM, inner invoke"
needs = ["dom"]

[[order]]
lines = ["first", "third"]
seen = ["chromium@156"]
*/
const second = () => console.log('second');
addEventListener('message', () => {
  console.log('first');
  queueMicrotask(() => removeEventListener('message', second));
});
addEventListener('message', second);
addEventListener('message', () => console.log('third'));
postMessage('', '*');
