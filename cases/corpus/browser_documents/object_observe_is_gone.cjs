/* litmus
version = 1
title = "Object.observe no longer exists"
rules = ["window-microtask-queue"]
source = "The second document lists Object.observe as a microtask"
note = "The document's claim is outdated. The proposal was withdrawn."

[[order]]
lines = ["undefined"]
seen = ["chromium@156", "node@20"]
*/
console.log(typeof Object.observe);
