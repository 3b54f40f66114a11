/* litmus
version = 3
title = "A job may miss any number of polls"
rules = ["pool-jobs-race"]
source = "Node docs, fs: ordering of callback and promise-based operations"
needs = ["node", "fs"]

[[order]]
lines = ["stat", "turn one", "turn two"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["turn one", "stat", "turn two"]
seen = ["node@10", "node@12", "node@26"]
argued.rule = "pool-jobs-race"
argued.why = "The job finishes between the first poll and the second."

[[order]]
lines = ["turn one", "turn two", "stat"]
seen = ["node@10", "node@12"]
argued.rule = "pool-jobs-race"
argued.why = "The job finishes after the second poll."
*/
const fs = require('fs');

setImmediate(() => {
  console.log('turn one');
  setImmediate(() => console.log('turn two'));
});
fs.stat(__filename, () => console.log('stat'));
