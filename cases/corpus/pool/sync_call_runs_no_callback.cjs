/* litmus
version = 3
title = "A synchronous file call lets no callback in"
rules = ["sync-first"]
source = "ECMA-262, Jobs"
needs = ["node", "fs"]

[[order]]
lines = ["read", "tick", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => console.log('stat'));
process.nextTick(() => console.log('tick'));
fs.readFileSync(__filename);
console.log('read');
