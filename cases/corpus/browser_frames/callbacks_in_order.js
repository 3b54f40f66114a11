/* litmus
version = 1
title = "A frame runs its callbacks in order, with microtasks between them"
rules = ["frame-callback-order", "checkpoint-between-frame-callbacks"]
source = "HTML, run the animation frame callbacks"
needs = ["dom"]

[[order]]
lines = ["first", "microtask of first", "second", "microtask of second"]
seen = ["chromium@156"]
*/
for (const name of ['first', 'second']) {
  requestAnimationFrame(() => {
    console.log(name);
    queueMicrotask(() => console.log(`microtask of ${name}`));
  });
}
