/* litmus
version = 1
title = "A mutation in an observer's callback queues a new microtask, still ahead of tasks"
rules = ["observer-is-a-microtask", "checkpoint-runs-out"]
source = "DOM, notify mutation observers"
needs = ["dom"]

[[order]]
lines = ["observer one", "promise", "observer two", "timeout"]
seen = ["chromium@156"]
*/
const text = document.createTextNode('');
setTimeout(() => console.log('timeout'), 0);
new MutationObserver(() => {
  console.log(`observer ${text.data}`);
  if (text.data === 'one') text.data = 'two';
}).observe(text, { characterData: true });
text.data = 'one';
Promise.resolve().then(() => console.log('promise'));
