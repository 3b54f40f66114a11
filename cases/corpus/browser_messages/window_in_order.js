/* litmus
version = 1
title = "A window gets its messages in the order sent, each in a task of its own"
rules = ["messages-in-order", "message-is-a-task"]
source = "HTML, window post message steps"
needs = ["dom"]

[[order]]
lines = ["first", "microtask", "second", "microtask"]
seen = ["chromium@156"]
*/
addEventListener('message', ({ data }) => {
  console.log(data);
  queueMicrotask(() => console.log('microtask'));
});
postMessage('first', '*');
postMessage('second', '*');
