/* litmus
version = 3
title = "zlib.inflate of one byte is two jobs"
rules = ["pool-chains-take-turns"]
source = "Node, lib/internal/fs/read/context.js"
needs = ["node", "busy-wait", "zlib"]

[[order]]
lines = ["done in poll 2"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const zlib = require('zlib');

let poll = 1;
zlib.inflate(zlib.deflateSync('x'), () => console.log(`done in poll ${poll}`));

// Each turn blocks for long enough that a waiting job is done by the next poll.
function turn() {
  for (const end = Date.now() + 10; Date.now() < end;);
  setImmediate(() => {
    if (++poll <= 3) turn();
  });
}
turn();
