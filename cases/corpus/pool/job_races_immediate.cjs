/* litmus
version = 3
title = "A single job races an immediate"
rules = ["pool-jobs-race"]
source = "Node docs, fs: ordering of callback and promise-based operations"
needs = ["node", "fs"]

[[order]]
lines = ["stat", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["immediate", "stat"]
argued.rule = "pool-jobs-race"
argued.why = "The job finishes after the first poll."
*/
const fs = require('fs');

fs.stat(__filename, () => console.log('stat'));
setImmediate(() => console.log('immediate'));
