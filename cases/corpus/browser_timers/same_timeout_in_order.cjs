/* litmus
version = 1
title = "Timers with one timeout run in the order in which they were set"
rules = ["timeout-order"]
source = "HTML, run steps after a timeout"

[[order]]
lines = ["first", "second", "third"]
seen = ["chromium@156", "node@20"]
*/
setTimeout(() => console.log('first'), 2);
setTimeout(() => console.log('second'), 2);
setTimeout(() => console.log('third'), 2);
