/* litmus
version = 1
title = "No timer runs between a failed connection's error and its close"
rules = ["close-follows-check"]
source = "Found by fuzzing Bun 1.5"
needs = ["node", "net", "unix", "busy-wait"]

[[order]]
lines = ["error", "close", "timeout"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const socket = require('net').connect('absent.sock');
socket.on('close', () => console.log('close'));
socket.on('error', () => {
  console.log('error');
  setTimeout(() => console.log('timeout'), 1);
  for (const end = Date.now() + 5; Date.now() < end;);
});
