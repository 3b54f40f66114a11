/* litmus
version = 3
title = "An interval that throws goes on repeating"
rules = ["interval-rearm"]
source = "Node, lib/internal/timers.js, listOnTimeout"
needs = ["node", "process-events", "survive-throw"]

[[order]]
lines = ["run 1", "caught", "run 2", "caught"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.on('uncaughtException', () => console.log('caught'));
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) clearInterval(interval);
  throw new Error('on purpose');
}, 1);
