/* litmus
version = 3
title = "Inside an I/O callback the immediate wins even if the timeout is overdue"
rules = ["check-follows-poll"]
source = "Blog post B (see docs/claims.md), sixth example"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["immediate", "timeout"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.readFile(__filename, () => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 5; Date.now() < end;);
});
