/* litmus
version = 1
title = "Microtasks run between two listeners of an event that a task fires"
rules = ["checkpoint-between-listeners"]
source = "Web IDL, call a user object's operation"
needs = ["dom"]

[[order]]
lines = ["first", "microtask of first", "second", "microtask of second"]
seen = ["chromium@156"]
*/
for (const name of ['first', 'second']) {
  addEventListener('message', () => {
    console.log(name);
    queueMicrotask(() => console.log(`microtask of ${name}`));
  });
}
postMessage('', '*');
