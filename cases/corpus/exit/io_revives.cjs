/* litmus
version = 3
title = "A job started by beforeExit starts the loop again"
rules = ["before-exit-revives"]
source = "Node docs, process: 'beforeExit'"
needs = ["node", "fs", "process-events"]

[[order]]
lines = ["beforeExit", "stat", "beforeExit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => fs.stat(__filename, () => console.log('stat')));
