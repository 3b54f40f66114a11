/* litmus
version = 3
title = "An awaited immediate resumes between the immediates around it"
rules = ["timer-promises-are-timers"]
source = "Node, lib/timers/promises.js"
needs = ["node", "timers-promises"]

[[order]]
lines = ["before", "turn", "after"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const { setImmediate: turn } = require('timers/promises');

setImmediate(() => console.log('before'));
turn().then(() => console.log('turn'));
setImmediate(() => console.log('after'));
