/* litmus
version = 3
title = "The process waits for an outstanding read"
rules = ["pool-jobs-race"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "fs", "process-events"]

[[order]]
lines = ["main", "read", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

process.on('exit', () => console.log('exit'));
fs.readFile(__filename, () => console.log('read'));
console.log('main');
