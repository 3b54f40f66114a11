/* litmus
version = 1
title = "A socket's close listener runs in the close phase"
rules = ["close-follows-check"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "net", "unix"]
note = "False: the post calls the close phase internal."

[[order]]
lines = ["immediate", "close", "next immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

net
  .connect('absent.sock')
  .on('close', () => console.log('close'))
  .destroy();
setImmediate(() => {
  console.log('immediate');
  setImmediate(() => console.log('next immediate'));
});
