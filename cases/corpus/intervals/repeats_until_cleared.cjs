/* litmus
version = 3
title = "An interval repeats until it clears itself"
rules = ["timer-clear"]
source = "Node docs, timers: clearTimeout()"

[[order]]
lines = ["run 1", "run 2", "run 3"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 3) clearInterval(interval);
}, 2);
