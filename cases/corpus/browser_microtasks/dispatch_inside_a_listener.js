/* litmus
version = 1
title = "A dispatch from within a task's listener holds microtasks until that listener returns"
rules = ["no-checkpoint-in-dispatch", "checkpoint-between-listeners"]
source = "HTML, clean up after running script"
needs = ["dom"]

[[order]]
lines = ["nested", "first ends", "microtask", "second"]
seen = ["chromium@156"]
*/
addEventListener('ping', () => {
  console.log('nested');
  queueMicrotask(() => console.log('microtask'));
});
addEventListener('message', () => {
  dispatchEvent(new Event('ping'));
  console.log('first ends');
});
addEventListener('message', () => console.log('second'));
postMessage('', '*');
