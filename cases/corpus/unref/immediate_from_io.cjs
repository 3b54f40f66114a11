/* litmus
version = 3
title = "An unref'd immediate set by the last I/O callback still runs"
rules = ["check-follows-poll", "life-is-tested-once"]
source = "libuv docs, design overview: the I/O loop"
needs = ["node", "fs", "unref"]

[[order]]
lines = ["stat", "unref"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => {
  console.log('stat');
  setImmediate(() => console.log('unref')).unref();
});
