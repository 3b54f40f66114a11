/* litmus
version = 1
title = "A deferred error runs after timers and before I/O callbacks"
rules = ["pending-precedes-poll"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "busy-wait", "fs", "net", "unix"]
note = "The post lists four queues. The pending queue is a fifth."

[[order]]
lines = ["timer", "connect error", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');
const net = require('net');

fs.stat(__filename, () => console.log('stat'));
net.connect('absent.sock').on('error', () => console.log('connect error'));
setTimeout(() => console.log('timer'), 1);
for (const end = Date.now() + 20; Date.now() < end;);
