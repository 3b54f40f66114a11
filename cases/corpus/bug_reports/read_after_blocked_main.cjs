/* litmus
version = 3
title = "However long the main script blocks, readFile needs its turns of the loop"
rules = ["pool-chains-take-turns", "loop-opens-with-timers"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "busy-wait", "fs"]

[[order]]
on = ["node@..24"]
lines = ["timer", "immediate", "read"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24"]

[[order]]
on = ["node@26.."]
lines = ["timer", "read", "immediate"]
seen = ["node@26"]
*/
const fs = require('fs');

setImmediate(() => console.log('immediate'));
fs.readFile(__filename, 'utf8', () => console.log('read'));
setTimeout(() => console.log('timer'), 0);
for (const end = Date.now() + 25; Date.now() < end;);
