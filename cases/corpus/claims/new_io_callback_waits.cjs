/* litmus
version = 3
title = "A job started by an I/O callback waits for the next poll, even if it is done"
rules = ["pool-batch-is-taken-once"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["outer", "immediate", "inner"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => {
  console.log('outer');
  fs.stat(__filename, () => console.log('inner'));
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 20; Date.now() < end;);
});
