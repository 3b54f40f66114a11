/* litmus
version = 3
title = "One thread finishes jobs of every kind in the order of their calls"
rules = ["pool-workers-are-limited"]
source = "libuv docs, thread pool work scheduling"
needs = ["node", "crypto", "fs"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["key", "stat", "random", "access"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const crypto = require('crypto');
const fs = require('fs');

crypto.pbkdf2('word', 'salt', 500, 8, 'sha256', () => console.log('key'));
fs.stat(__filename, () => console.log('stat'));
crypto.randomBytes(8, () => console.log('random'));
fs.access(__filename, () => console.log('access'));
