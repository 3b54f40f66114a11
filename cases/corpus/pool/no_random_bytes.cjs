/* litmus
version = 3
title = "From Node 15, randomBytes(0) calls back before it returns"
rules = ["trivial-calls-skip-the-pool"]
source = "Node, lib/internal/crypto/random.js and lib/dns.js"
needs = ["node", "crypto"]

[[order]]
on = ["node@18.."]
lines = ["random", "returned", "tick"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
on = ["node@..12"]
lines = ["returned", "tick", "random"]
seen = ["node@10", "node@12"]
*/
const crypto = require('crypto');

crypto.randomBytes(0, () => console.log('random'));
process.nextTick(() => console.log('tick'));
console.log('returned');
