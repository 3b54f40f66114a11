/* litmus
version = 3
title = "dns.lookup of an address answers in a tick"
rules = ["trivial-calls-skip-the-pool"]
source = "Node, lib/internal/crypto/random.js and lib/dns.js"
needs = ["node", "dns"]

[[order]]
lines = ["returned", "earlier tick", "lookup", "later tick", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const dns = require('dns');

Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('earlier tick'));
dns.lookup('127.0.0.1', () => console.log('lookup'));
process.nextTick(() => console.log('later tick'));
console.log('returned');
