/* litmus
version = 3
title = "A single job races a 1 ms timer"
rules = ["pool-jobs-race"]
source = "Node docs, fs: ordering of callback and promise-based operations"
needs = ["node", "fs"]

[[order]]
lines = ["stat", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["timer", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@26"]
*/
const fs = require('fs');

fs.stat(__filename, () => console.log('stat'));
setTimeout(() => console.log('timer'), 1);
