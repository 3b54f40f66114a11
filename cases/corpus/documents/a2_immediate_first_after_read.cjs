/* litmus
version = 3
title = "In a read callback the immediate beats the zero timeout"
rules = ["check-follows-poll"]
source = "Blog post A (see docs/claims.md), second example"
needs = ["node", "fs"]

[[order]]
lines = ["read", "immediate", "timeout"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.readFile(__filename, () => {
  console.log('read');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
