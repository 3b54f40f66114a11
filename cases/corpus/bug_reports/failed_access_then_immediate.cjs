/* litmus
version = 3
title = "After a failed file call, an immediate precedes an overdue timer"
rules = ["check-follows-poll"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "busy-wait", "fs"]

[[order]]
lines = ["ENOENT", "immediate", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

fs.access('absent.txt', (error) => {
  console.log(error.code);
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 8; Date.now() < end;);
});
