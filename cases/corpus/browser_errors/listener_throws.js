/* litmus
version = 1
title = "An exception in a listener reaches the window and not the dispatcher"
rules = ["throw-is-reported", "no-checkpoint-in-dispatch"]
source = "DOM, inner invoke"
needs = ["dom"]

[[order]]
lines = ["error", "second", "dispatched"]
seen = ["chromium@156"]
*/
addEventListener('error', () => console.log('error'));
addEventListener('ping', () => {
  throw new Error('from a listener');
});
addEventListener('ping', () => console.log('second'));
dispatchEvent(new Event('ping'));
console.log('dispatched');
