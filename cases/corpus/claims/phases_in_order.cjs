/* litmus
version = 1
title = "One iteration runs timers, pending, poll, check and close"
rules = ["pending-precedes-poll", "check-follows-poll", "close-follows-check"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "busy-wait", "fs", "net", "unix"]
note = "The idle and prepare phases run no JavaScript."

[[order]]
lines = ["timers", "pending", "poll", "check", "close", "next timers", "next check"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');
const net = require('net');

net
  .connect('absent.sock')
  .on('error', () => console.log('pending'))
  .on('close', () => console.log('close'));
fs.stat(__filename, () => console.log('poll'));
setTimeout(() => console.log('timers'), 1);
setImmediate(() => {
  console.log('check');
  setTimeout(() => console.log('next timers'), 1);
  setImmediate(() => console.log('next check'));
  for (const end = Date.now() + 5; Date.now() < end;);
});
for (const end = Date.now() + 20; Date.now() < end;);
