/* litmus
version = 1
title = "A frame comes well before a 60 ms timer"
rules = ["task-queue-choice", "timeout-waits"]
source = "HTML, rendering opportunities"
needs = ["dom"]
note = "The standard sets no frame rate. A wait for a frame beyond that of a 60 Hz display counts as a stall."

[[order]]
lines = ["frame", "timeout"]
seen = ["chromium@156"]
*/
setTimeout(() => console.log('timeout'), 60);
requestAnimationFrame(() => console.log('frame'));
