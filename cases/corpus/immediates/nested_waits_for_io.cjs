/* litmus
version = 3
title = "A nested immediate waits behind the next poll"
rules = ["immediate-nested-waits"]
source = "Node docs, timers: setImmediate()"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["outer", "stat", "inner"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

setImmediate(() => {
  console.log('outer');
  setImmediate(() => console.log('inner'));
  fs.stat(__filename, () => console.log('stat'));
  for (const end = Date.now() + 20; Date.now() < end;);
});
