/* litmus
version = 3
title = "fs.read of no bytes calls back in a tick"
rules = ["trivial-calls-skip-the-pool"]
source = "Node, lib/fs.js (`read`)"
needs = ["node", "fs"]

[[order]]
lines = ["read", "tick", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');
Promise.resolve().then(() => console.log('promise'));
fs.read(fs.openSync(__filename, 'r'), Buffer.alloc(1), 0, 0, 0, () => console.log('read'));
process.nextTick(() => console.log('tick'));
