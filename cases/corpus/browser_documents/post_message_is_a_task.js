/* litmus
version = 1
title = "postMessage is a task: promises that were queued after it run first"
rules = ["message-is-a-task"]
source = "The second document lists postMessage as a microtask"
needs = ["dom"]
note = "The document's claim is false."

[[order]]
lines = ["promise 1", "promise 2", "message"]
seen = ["chromium@156"]
*/
addEventListener('message', () => console.log('message'));
postMessage('', '*');
Promise.resolve()
  .then(() => console.log('promise 1'))
  .then(() => console.log('promise 2'));
