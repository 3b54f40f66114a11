/* litmus
version = 1
title = "An exception in a microtask is reported at once, and the checkpoint goes on"
rules = ["throw-is-reported", "checkpoint-runs-out"]
source = "HTML, queueMicrotask()"
needs = ["dom"]

[[order]]
lines = ["error", "next microtask"]
seen = ["chromium@156"]
*/
addEventListener('error', () => console.log('error'));
queueMicrotask(() => {
  throw new Error('from a microtask');
});
queueMicrotask(() => console.log('next microtask'));
