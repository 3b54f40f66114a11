/* litmus
version = 3
title = "Any of the first four jobs may finish first, but never the fifth"
rules = ["pool-workers-are-limited", "pool-jobs-race"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "crypto"]

[[order]]
lines = ["one finished first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["two finished first"]
seen = ["node@12", "node@18", "node@20", "node@26"]
argued.rule = "pool-jobs-race"
argued.why = "The first four jobs run side by side."

[[order]]
lines = ["three finished first"]
seen = ["node@18", "node@20", "node@24", "node@26"]
argued.rule = "pool-jobs-race"
argued.why = "The first four jobs run side by side."

[[order]]
lines = ["four finished first"]
seen = ["node@18", "node@20", "node@22"]
argued.rule = "pool-jobs-race"
argued.why = "The first four jobs run side by side."
*/
const crypto = require('crypto');

let announced = false;
for (const name of ['one', 'two', 'three', 'four', 'five']) {
  crypto.pbkdf2('word', 'salt', 200, 8, 'sha256', () => {
    if (!announced) console.log(`${name} finished first`);
    announced = true;
  });
}
