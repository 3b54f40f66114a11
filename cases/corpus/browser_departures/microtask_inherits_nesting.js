/* litmus
version = 1
title = "Chromium clamps a timer that a deeply nested timer's microtask sets"
rules = ["microtask-is-not-nested"]
source = "HTML, timer initialization steps; perform a microtask checkpoint"
needs = ["dom"]
note = "The clause takes the nesting level from the currently running task, and during a checkpoint that is the microtask."

[[order]]
on = ["chromium"]
lines = ["set by message", "set by microtask"]
seen = ["chromium@156"]

[[order]]
lines = ["set by microtask", "set by message"]
argued.rule = "microtask-is-not-nested"
argued.why = "Both timeouts are zero, and the microtask set its timer first."
*/
addEventListener('message', () => setTimeout(() => console.log('set by message'), 0));
function nest(depth) {
  if (depth < 6) return setTimeout(nest, 0, depth + 1);
  postMessage('', '*');
  queueMicrotask(() => setTimeout(() => console.log('set by microtask'), 0));
}
nest(0);
