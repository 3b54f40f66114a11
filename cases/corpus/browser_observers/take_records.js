/* litmus
version = 1
title = "takeRecords() and disconnect() leave nothing to call the observer with"
rules = ["observer-batches"]
source = "DOM, MutationObserver"
needs = ["dom"]

[[order]]
lines = ["took 1", "kept"]
seen = ["chromium@156"]
*/
const text = document.createTextNode('');
const [taken, disconnected] = ['taken', 'disconnected', 'kept'].map((name) => {
  const observer = new MutationObserver(() => console.log(name));
  observer.observe(text, { characterData: true });
  return observer;
});
text.data = 'changed';
console.log(`took ${taken.takeRecords().length}`);
disconnected.disconnect();
