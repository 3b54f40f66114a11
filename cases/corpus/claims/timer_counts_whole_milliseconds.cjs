/* litmus
version = 3
title = "A 2 ms timer can precede a 1 ms timer that was set straight after it"
rules = ["timer-never-early", "timer-earliest-list-first"]
source = "Blog post A (see docs/claims.md)"
needs = ["node"]
note = "Delays count from the loop's clock, which is rounded down. So a timer can fire up to 1 ms early by a finer clock."

[[order]]
lines = ["one", "two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["two", "one"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
argued.rule = "timer-earliest-list-first"
argued.why = "The clock ticks between the two calls, so both expire together and the older list wins."
*/
setTimeout(() => console.log('two'), 2);
setTimeout(() => console.log('one'), 1);
