/* litmus
version = 3
title = "fs.writeSync and console.log print in the order of their calls"
rules = ["sync-first"]
source = "ECMA-262, Jobs"
needs = ["node", "fs"]

[[order]]
lines = ["one", "two", "three", "four"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

console.log('one');
fs.writeSync(1, 'two\n');
process.nextTick(() => fs.writeSync(1, 'four\n'));
console.log('three');
