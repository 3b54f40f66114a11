/* litmus
version = 1
title = "An animation frame does not wait its turn among timers: it can come before or after an earlier zero timeout"
rules = ["task-queue-choice", "frame-is-one-step"]
source = "The second document: requestAnimationFrame belongs to rendering, and to no task queue"
needs = ["dom"]
note = "The standard now runs the whole rendering step as one task on a source of its own. A callback is still no task."

[[order]]
lines = ["timeout", "frame"]
seen = ["chromium@156"]

[[order]]
lines = ["frame", "timeout"]
seen = ["chromium@156"]
*/
setTimeout(() => console.log('timeout'), 0);
requestAnimationFrame(() => console.log('frame'));
