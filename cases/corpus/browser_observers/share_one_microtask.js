/* litmus
version = 1
title = "All observers are called from one microtask, so no other microtask runs between them"
rules = ["observer-batches", "observer-queued-at-first"]
source = "DOM, notify mutation observers"
needs = ["dom"]

[[order]]
lines = ["first", "second", "between"]
seen = ["chromium@156"]
*/
const [one, two] = ['first', 'second'].map((name) => {
  const text = document.createTextNode('');
  new MutationObserver(() => console.log(name)).observe(text, { characterData: true });
  return text;
});
one.data = 'changed';
Promise.resolve().then(() => console.log('between'));
two.data = 'changed';
