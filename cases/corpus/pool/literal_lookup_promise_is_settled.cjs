/* litmus
version = 3
title = "dns.promises.lookup of an address is settled at once"
rules = ["trivial-calls-skip-the-pool"]
source = "Node, lib/internal/dns/promises.js"
needs = ["node", "dns"]

[[order]]
lines = ["looked up", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
require('dns').promises.lookup('127.0.0.1').then(() => console.log('looked up'));
Promise.resolve().then(() => console.log('promise'));
