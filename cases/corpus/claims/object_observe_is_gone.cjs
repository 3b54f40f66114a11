/* litmus
version = 3
title = "Object.observe no longer exists"
rules = ["sync-first"]
source = "Blog post B (see docs/claims.md)"
needs = ["node"]
note = "Outdated: the post lists it among the microtasks."

[[order]]
lines = ["undefined"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
console.log(typeof Object.observe);
