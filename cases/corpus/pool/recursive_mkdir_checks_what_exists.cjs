/* litmus
version = 3
title = "A recursive mkdir of a folder that exists takes a second job to stat it"
rules = ["pool-chains-take-turns"]
source = "Node, src/node_file.cc (`MKDirpAsync`)"
needs = ["node", "fs", "busy-wait"]

[[order]]
on = ["linux"]
lines = ["immediate", "made"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
require('fs').mkdir(__dirname, { recursive: true }, () => console.log('made'));
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 5; Date.now() < end;);
