/* litmus
version = 1
title = "The socket that was destroyed last closes first"
rules = ["close-is-last-in-first-out"]
source = "Blog post B (see docs/claims.md)"
needs = ["node", "net", "unix"]
note = "False: the post says that every phase is a first-in, first-out queue."

[[order]]
lines = ["close third", "close second", "close first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const net = require('net');

for (const name of ['first', 'second', 'third']) {
  net
    .connect('absent.sock')
    .on('close', () => console.log(`close ${name}`))
    .destroy();
}
