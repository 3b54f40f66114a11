/* litmus
version = 1
title = "An observer of a subtree gets every kind of record in order, even from a node that was just removed"
rules = ["observer-batches"]
source = "DOM, queue a mutation record; transient registered observers"
needs = ["dom"]

[[order]]
lines = ["childList attributes childList characterData childList attributes"]
seen = ["chromium@156"]
*/
const options = { subtree: true, childList: true, attributes: true, characterData: true };
new MutationObserver((records) => {
  console.log(records.map((record) => record.type).join(' '));
}).observe(document.body, options);
const item = document.body.appendChild(document.createElement('p'));
item.className = 'new';
item.textContent = 'text';
item.firstChild.data = 'other text';
item.remove();
item.className = 'removed';
