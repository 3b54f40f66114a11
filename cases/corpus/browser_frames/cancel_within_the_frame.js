/* litmus
version = 1
title = "A frame callback can cancel a later one of the same frame"
rules = ["frame-cancel"]
source = "HTML, run the animation frame callbacks"
needs = ["dom"]

[[order]]
lines = ["first", "third"]
seen = ["chromium@156"]
*/
requestAnimationFrame(() => {
  console.log('first');
  cancelAnimationFrame(second);
});
const second = requestAnimationFrame(() => console.log('second'));
requestAnimationFrame(() => console.log('third'));
