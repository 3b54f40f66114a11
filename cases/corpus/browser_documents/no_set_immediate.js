/* litmus
version = 1
title = "A browser has neither setImmediate nor process.nextTick"
rules = ["task-queue-choice"]
source = "The second document lists setImmediate among the browser's tasks"
needs = ["dom"]
note = "Only Node has it."

[[order]]
lines = ["undefined", "undefined"]
seen = ["chromium@156"]
*/
console.log(typeof setImmediate);
console.log(typeof process);
