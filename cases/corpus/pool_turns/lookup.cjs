/* litmus
version = 3
title = "dns.lookup of localhost is one job"
rules = ["pool-chains-take-turns"]
source = "Node, lib/internal/fs/read/context.js"
needs = ["node", "busy-wait", "dns"]

[[order]]
lines = ["done in poll 1"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const dns = require('dns');

let poll = 1;
dns.lookup('localhost', 4, () => console.log(`done in poll ${poll}`));

// Each turn blocks for long enough that a waiting job is done by the next poll.
function turn() {
  for (const end = Date.now() + 10; Date.now() < end;);
  setImmediate(() => {
    if (++poll <= 2) turn();
  });
}
turn();
