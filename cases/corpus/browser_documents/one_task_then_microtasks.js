/* litmus
version = 1
title = "The loop takes one task, then runs its microtasks, and only then the next task"
rules = ["task-then-microtasks"]
source = "The second document: after the microtasks, one task is taken from a task queue"
needs = ["dom"]

[[order]]
lines = ["first", "microtask of first", "second", "microtask of second"]
seen = ["chromium@156"]
*/
for (const name of ['first', 'second']) {
  setTimeout(() => {
    console.log(name);
    Promise.resolve().then(() => console.log(`microtask of ${name}`));
  }, 0);
}
