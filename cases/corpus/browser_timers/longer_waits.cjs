/* litmus
version = 1
title = "A long timer lets a later short one go first"
rules = ["timeout-waits"]
source = "HTML, run steps after a timeout"

[[order]]
lines = ["5 ms", "40 ms"]
seen = ["chromium@156", "node@20"]
*/
setTimeout(() => console.log('40 ms'), 40);
setTimeout(() => console.log('5 ms'), 5);
