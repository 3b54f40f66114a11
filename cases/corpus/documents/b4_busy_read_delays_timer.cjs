/* litmus
version = 3
title = "A timer that falls due during a busy read callback waits for it"
rules = ["sync-first", "timer-never-early"]
source = "Blog post B (see docs/claims.md), fourth example"
needs = ["node", "busy-wait", "fs"]

[[order]]
on = ["linux"]
lines = ["read callback starts", "read callback ends", "timer"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

setTimeout(() => console.log('timer'), 40);
fs.readFile(__dirname, () => {
  console.log('read callback starts');
  for (const end = Date.now() + 60; Date.now() < end;);
  console.log('read callback ends');
});
