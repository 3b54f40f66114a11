/* litmus
version = 1
title = "Two mutations give one call with two records"
rules = ["observer-batches"]
source = "DOM, notify mutation observers"
needs = ["dom"]

[[order]]
lines = ["2 records"]
seen = ["chromium@156"]
*/
const text = document.createTextNode('');
new MutationObserver((records) => console.log(`${records.length} records`)).observe(text, { characterData: true });
text.data = 'one';
text.data = 'two';
