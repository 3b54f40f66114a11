/* litmus
version = 3
title = "readFile of 1200 KiB makes three reads"
rules = ["pool-chains-take-turns"]
source = "Node, lib/internal/fs/read/context.js"
needs = ["node", "busy-wait", "fs"]
note = "Node 10 reads 8 KiB at a time, and is not done when the count stops at 7."

[[order]]
on = ["node@10"]
lines = ["done in poll 7"]
seen = ["node@10"]

[[order]]
on = ["node@12..24"]
lines = ["done in poll 6"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24"]

[[order]]
on = ["node@26.."]
lines = ["done in poll 5"]
seen = ["node@26"]
*/
const fs = require('fs');

fs.writeFileSync('large.bin', Buffer.alloc(1200 * 1024));
let poll = 1;
fs.readFile('large.bin', () => console.log(`done in poll ${poll}`));

// Each turn blocks for long enough that a waiting job is done by the next poll.
function turn() {
  for (const end = Date.now() + 10; Date.now() < end;);
  setImmediate(() => {
    if (++poll <= 6) turn();
  });
}
turn();
