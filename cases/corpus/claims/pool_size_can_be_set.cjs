/* litmus
version = 3
title = "With UV_THREADPOOL_SIZE=1, jobs finish in the order of their calls"
rules = ["pool-workers-are-limited"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "crypto"]
env.UV_THREADPOOL_SIZE = "1"

[[order]]
lines = ["slow key", "quick key"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const crypto = require('crypto');

crypto.pbkdf2('word', 'salt', 2000, 8, 'sha256', () => console.log('slow key'));
crypto.pbkdf2('word', 'salt', 1, 8, 'sha256', () => console.log('quick key'));
