/* litmus
version = 1
title = "Six timers deep, 2 ms and 0 ms both become 4 ms, and so keep their order"
rules = ["nested-timeout-clamp"]
source = "HTML, timer initialization steps"
needs = ["dom"]

[[order]]
lines = ["2 ms", "0 ms"]
seen = ["chromium@156"]
*/
function nest(depth) {
  if (depth < 6) return setTimeout(nest, 0, depth + 1);
  setTimeout(() => console.log('2 ms'), 2);
  setTimeout(() => console.log('0 ms'), 0);
}
nest(0);
