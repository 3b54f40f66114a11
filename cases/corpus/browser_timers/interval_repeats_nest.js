/* litmus
version = 1
title = "Each repeat of an interval is one level deeper, so its sixth run is clamped"
rules = ["nested-timeout-clamp"]
source = "HTML, timer initialization steps"
needs = ["dom"]

[[order]]
lines = ["2 ms", "0 ms"]
seen = ["chromium@156"]
*/
let runs = 0;
const interval = setInterval(() => {
  if (++runs < 6) return;
  clearInterval(interval);
  setTimeout(() => console.log('2 ms'), 2);
  setTimeout(() => console.log('0 ms'), 0);
}, 0);
