/* litmus
version = 1
title = "One task reports rejections in order, with microtasks between them and no other task"
rules = ["rejection-event-order", "checkpoint-between-listeners"]
source = "HTML, notify about rejected promises"
needs = ["dom"]

[[order]]
lines = ["first", "microtask", "second", "microtask", "timeout"]
seen = ["chromium@156"]
*/
addEventListener('unhandledrejection', ({ reason }) => {
  console.log(reason);
  queueMicrotask(() => console.log('microtask'));
  if (reason === 'first') setTimeout(() => console.log('timeout'), 0);
});
Promise.reject('first');
Promise.reject('second');
