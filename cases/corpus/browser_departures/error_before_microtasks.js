/* litmus
version = 1
title = "Chromium reports a callback's exception before the callback's microtasks"
rules = ["error-event-after-microtasks"]
source = "Web IDL, invoke a callback function"
needs = ["dom"]
note = "The clause cleans up after running script, which performs the checkpoint, and only then reports the exception."

[[order]]
on = ["chromium"]
lines = ["error", "microtask"]
seen = ["chromium@156"]

[[order]]
lines = ["microtask", "error"]
argued.rule = "error-event-after-microtasks"
argued.why = "The stack is empty, and the checkpoint done, when the exception is reported."
*/
addEventListener('error', () => console.log('error'));
setTimeout(() => {
  queueMicrotask(() => console.log('microtask'));
  throw new Error('from a timer');
}, 0);
