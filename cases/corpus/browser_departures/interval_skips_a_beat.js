/* litmus
version = 1
title = "Chromium's interval can fall behind a timer of the same timeout that was set after its last run"
rules = ["interval-restarts-after-callback"]
source = "HTML, run steps after a timeout"
needs = ["dom"]
note = "The clause makes the later timer wait for the repeat. A run that comes just before a beat makes Chromium 156 skip that beat."

[[order]]
lines = ["run 1", "run 2", "timeout"]
seen = ["chromium@156"]

[[order]]
on = ["chromium"]
lines = ["run 1", "timeout", "run 2"]
argued.rule = "interval-restarts-after-callback"
argued.why = "After a skipped beat, the repeat is more than one period away."
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) clearInterval(interval);
}, 5);
setTimeout(() => setTimeout(() => console.log('timeout'), 5), 5);
