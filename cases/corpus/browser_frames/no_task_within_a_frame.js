/* litmus
version = 1
title = "A task that one frame callback queues waits for the frame's other callbacks"
rules = ["frame-is-one-step"]
source = "HTML, update the rendering"
needs = ["dom"]

[[order]]
lines = ["first", "second", "timeout"]
seen = ["chromium@156"]
*/
requestAnimationFrame(() => {
  console.log('first');
  setTimeout(() => console.log('timeout'), 0);
});
requestAnimationFrame(() => console.log('second'));
