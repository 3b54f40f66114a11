/* litmus
version = 3
title = "A cheap key derivation races an immediate"
rules = ["pool-jobs-race"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "crypto"]

[[order]]
lines = ["key", "immediate"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["immediate", "key"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const crypto = require('crypto');
const util = require('util');

setImmediate(() => console.log('immediate'));
util
  .promisify(crypto.pbkdf2)('word', 'salt', 1, 8, 'sha256')
  .then(() => console.log('key'));
