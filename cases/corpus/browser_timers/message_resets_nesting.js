/* litmus
version = 1
title = "A message task is not nested, however deep the timer that posted it"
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
addEventListener('message', () => {
  setTimeout(() => console.log('2 ms'), 2);
  setTimeout(() => console.log('0 ms'), 0);
});
function nest(depth) {
  if (depth < 7) setTimeout(nest, 0, depth + 1);
  else postMessage('', '*');
}
nest(0);
