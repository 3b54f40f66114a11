/* litmus
version = 3
title = "A file call waits for the thread that a key derivation holds"
rules = ["pool-workers-are-limited"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "crypto", "fs"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["key", "stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const crypto = require('crypto');
const fs = require('fs');

crypto.pbkdf2('word', 'salt', 2000, 8, 'sha256', () => console.log('key'));
fs.stat(__filename, () => console.log('stat'));
