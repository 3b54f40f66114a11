/* litmus
version = 3
title = "zlib takes one job for the input and one to end the stream, so an immediate comes first"
rules = ["pool-chains-take-turns"]
source = "Node, lib/zlib.js"
needs = ["node", "zlib", "busy-wait"]

[[order]]
lines = ["immediate", "deflated"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
require('zlib').deflate('text', () => console.log('deflated'));
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 5; Date.now() < end;);
