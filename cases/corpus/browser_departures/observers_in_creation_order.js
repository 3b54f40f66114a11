/* litmus
version = 1
title = "Chromium calls observers in the order of their creation"
rules = ["observers-in-mutation-order"]
source = "DOM, notify mutation observers"
needs = ["dom"]
note = "The clause walks the pending mutation observers, to which an observer is appended when it gets a record."

[[order]]
on = ["chromium"]
lines = ["older", "newer"]
seen = ["chromium@156"]

[[order]]
lines = ["newer", "older"]
argued.rule = "observers-in-mutation-order"
argued.why = "The newer observer got its record first."
*/
const [older, newer] = ['older', 'newer'].map((name) => {
  const text = document.createTextNode('');
  new MutationObserver(() => console.log(name)).observe(text, { characterData: true });
  return text;
});
newer.data = 'changed';
older.data = 'changed';
