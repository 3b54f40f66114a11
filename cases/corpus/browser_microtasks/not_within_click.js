/* litmus
version = 1
title = "click() from a script reaches the parent's listener before any microtask"
rules = ["no-checkpoint-in-dispatch", "listener-order"]
source = "HTML, the click() method"
needs = ["dom"]

[[order]]
lines = ["inner", "outer", "clicked", "promise of inner", "observer 2", "promise of outer"]
seen = ["chromium@156"]
*/
const outer = document.body.appendChild(document.createElement('div'));
const inner = outer.appendChild(document.createElement('div'));
function listenerNamed(name) {
  return () => {
    console.log(name);
    Promise.resolve().then(() => console.log(`promise of ${name}`));
    outer.setAttribute('data-last', name);
  };
}
inner.addEventListener('click', listenerNamed('inner'));
outer.addEventListener('click', listenerNamed('outer'));
new MutationObserver((records) => console.log(`observer ${records.length}`)).observe(outer, { attributes: true });
setTimeout(() => {
  inner.click();
  console.log('clicked');
}, 0);
