/* litmus
version = 1
title = "Frame handles and timer ids are separate: neither kind of cancel reaches the other"
rules = ["frame-cancel", "cleared-timeout"]
source = "HTML, animation frames"
needs = ["dom"]

[[order]]
lines = ["frame", "timeout"]
seen = ["chromium@156"]
*/
clearTimeout(requestAnimationFrame(() => {
  console.log('frame');
  cancelAnimationFrame(setTimeout(() => console.log('timeout'), 0));
}));
