/* litmus
version = 3
title = "With one thread, a stat overtakes a readFile that has more steps to go"
rules = ["pool-chains-take-turns", "pool-workers-are-limited"]
source = "Node, lib/internal/fs/read/context.js"
needs = ["node", "fs"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
on = ["node@..24"]
lines = ["stat", "read"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24"]

[[order]]
on = ["node@26.."]
lines = ["read", "stat"]
seen = ["node@26"]
*/
const fs = require('fs');

fs.readFile(__filename, () => console.log('read'));
fs.stat(__filename, () => console.log('stat'));
