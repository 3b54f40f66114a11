/* litmus
version = 1
title = "No microtask runs between the listeners of an event that a script dispatches"
rules = ["no-checkpoint-in-dispatch"]
source = "DOM, dispatchEvent()"
needs = ["event-target", "queue-microtask"]

[[order]]
lines = ["first", "second", "dispatched", "microtask of first", "microtask of second"]
seen = ["chromium@156", "node@20"]
*/
const target = new EventTarget();
for (const name of ['first', 'second']) {
  target.addEventListener('ping', () => {
    console.log(name);
    queueMicrotask(() => console.log(`microtask of ${name}`));
  });
}
target.dispatchEvent(new Event('ping'));
console.log('dispatched');
