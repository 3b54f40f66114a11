/* litmus
version = 3
title = "dispatchEvent from a script runs no microtask between listeners"
rules = ["emit-is-synchronous"]
source = "Node docs, events: asynchronous vs. synchronous"
needs = ["event-target"]

[[order]]
lines = ["first", "second", "returned", "promise"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const target = new EventTarget();
target.addEventListener('ping', () => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise'));
});
target.addEventListener('ping', () => console.log('second'));
target.dispatchEvent(new Event('ping'));
console.log('returned');
