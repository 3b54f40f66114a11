/* litmus
version = 1
title = "Five timers deep, a zero timeout can still overtake a 2 ms one"
rules = ["nested-timeout-clamp"]
source = "HTML, timer initialization steps"
needs = ["dom"]

[[order]]
lines = ["0 ms", "2 ms"]
seen = ["chromium@156"]

[[order]]
lines = ["2 ms", "0 ms"]
argued.rule = "timeout-order"
argued.why = "Two milliseconds can pass between the two calls."
*/
function nest(depth) {
  if (depth < 5) return setTimeout(nest, 0, depth + 1);
  setTimeout(() => console.log('2 ms'), 2);
  setTimeout(() => console.log('0 ms'), 0);
}
nest(0);
