/* litmus
version = 3
title = "util.promisify(setImmediate) is an immediate that resolves a promise"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node"]

[[order]]
on = ["node@12.."]
lines = ["before", "turn", "after"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@10"]
lines = ["before", "after", "turn"]
seen = ["node@10"]
*/
const util = require('util');

setImmediate(() => console.log('before'));
util.promisify(setImmediate)('turn').then(console.log);
setImmediate(() => console.log('after'));
