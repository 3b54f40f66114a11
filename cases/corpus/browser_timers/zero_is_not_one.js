/* litmus
version = 1
title = "A zero timeout is not raised to 1 ms as in Node, so it can overtake an earlier 1 ms timer"
rules = ["timeout-waits", "timeout-order"]
source = "HTML, timer initialization steps"
needs = ["dom"]

[[order]]
lines = ["0 ms", "1 ms"]
seen = ["chromium@156"]

[[order]]
lines = ["1 ms", "0 ms"]
argued.rule = "timeout-order"
argued.why = "A millisecond can pass between the two calls."
*/
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('0 ms'), 0);
