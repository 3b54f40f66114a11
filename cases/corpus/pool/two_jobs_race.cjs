/* litmus
version = 3
title = "Two jobs may finish in either order"
rules = ["pool-jobs-race"]
source = "Node docs, fs: ordering of callback and promise-based operations"
needs = ["node", "fs"]

[[order]]
lines = ["first", "second"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["second", "first"]
seen = ["node@18", "node@26"]
argued.rule = "pool-jobs-race"
argued.why = "The jobs run on different threads."
*/
const fs = require('fs');

fs.stat(__filename, () => console.log('first'));
fs.stat(__filename, () => console.log('second'));
