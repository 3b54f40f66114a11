/* litmus
version = 3
title = "fs.promises.readFile is five jobs until Node 12, then four, and one on Node 26"
rules = ["pool-chains-take-turns"]
source = "Node, lib/internal/fs/read/context.js"
needs = ["node", "busy-wait", "fs"]

[[order]]
on = ["node@..12"]
lines = ["done in poll 5"]
seen = ["node@10", "node@12"]

[[order]]
on = ["node@18..24"]
lines = ["done in poll 4"]
seen = ["node@18", "node@20", "node@22", "node@24"]

[[order]]
on = ["node@26.."]
lines = ["done in poll 1"]
seen = ["node@26"]
*/
const fs = require('fs');

let poll = 1;
fs.promises.readFile(__filename).then(() => console.log(`done in poll ${poll}`));

// Each turn blocks for long enough that a waiting job is done by the next poll.
function turn() {
  for (const end = Date.now() + 10; Date.now() < end;);
  setImmediate(() => {
    if (++poll <= 5) turn();
  });
}
turn();
