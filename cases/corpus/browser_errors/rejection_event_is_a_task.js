/* litmus
version = 1
title = "unhandledrejection is a task, so it follows every microtask and races a timeout"
rules = ["rejection-event-is-a-task", "task-queue-choice"]
source = "HTML, notify about rejected promises"
needs = ["dom"]

[[order]]
lines = ["microtask", "timeout", "unhandled"]
seen = ["chromium@156"]

[[order]]
lines = ["microtask", "unhandled", "timeout"]
argued.rule = "task-queue-choice"
argued.why = "The DOM manipulation task source is not the timers'."
*/
addEventListener('unhandledrejection', () => console.log('unhandled'));
setTimeout(() => console.log('timeout'), 0);
Promise.reject(new Error('nobody listens'));
queueMicrotask(() => console.log('microtask'));
