/* litmus
version = 3
title = "A tick runs straight after its callback, whatever the phase"
rules = ["ticks-before-microtasks", "pool-drain-between"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["timer", "tick", "stat", "tick", "immediate", "tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

function step(name) {
  console.log(name);
  process.nextTick(() => console.log('tick'));
}

setTimeout(step, 1, 'timer');
fs.stat(__filename, () => step('stat'));
setImmediate(step, 'immediate');
for (const end = Date.now() + 20; Date.now() < end;);
