/* litmus
version = 1
title = "A callback requested during a frame waits for the next one, so a task can come first"
rules = ["frame-is-one-step"]
source = "HTML, run the animation frame callbacks"
needs = ["dom"]

[[order]]
lines = ["first frame", "timeout", "next frame"]
seen = ["chromium@156"]

[[order]]
lines = ["first frame", "next frame", "timeout"]
argued.rule = "task-queue-choice"
argued.why = "The next rendering opportunity can come before the timer's task is chosen."
*/
requestAnimationFrame(() => {
  console.log('first frame');
  requestAnimationFrame(() => console.log('next frame'));
  setTimeout(() => console.log('timeout'), 0);
});
