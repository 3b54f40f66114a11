/* litmus
version = 1
title = "Chromium's interval overtakes a timer of the same timeout that its own callback set"
rules = ["interval-restarts-after-callback"]
source = "HTML, timer initialization steps"
needs = ["dom"]
note = "The clause performs the steps again for a repeating timer as the last thing in its task, after the handler."

[[order]]
on = ["chromium"]
lines = ["run 1", "run 2", "timeout"]
seen = ["chromium@156"]

[[order]]
lines = ["run 1", "timeout", "run 2"]
seen = ["chromium@156"]
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 1) setTimeout(() => console.log('timeout'), 10);
  else clearInterval(interval);
}, 10);
