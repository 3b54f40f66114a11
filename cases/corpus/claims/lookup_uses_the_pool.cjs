/* litmus
version = 3
title = "dns.lookup waits for a pool thread like any other job"
rules = ["pool-workers-are-limited"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "crypto", "dns"]
env.UV_THREADPOOL_SIZE = "1"
note = "False as stated: the post gives DNS to c-ares, which serves dns.resolve but not dns.lookup."

[[order]]
lines = ["key", "lookup"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const crypto = require('crypto');
const dns = require('dns');

crypto.pbkdf2('word', 'salt', 2000, 8, 'sha256', () => console.log('key'));
dns.lookup('localhost', 4, () => console.log('lookup'));
