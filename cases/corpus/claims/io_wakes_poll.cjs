/* litmus
version = 3
title = "A finished job wakes a poll that is waiting for a distant timer"
rules = ["pool-jobs-race"]
source = "Blog post A (see docs/claims.md)"
needs = ["node", "fs"]
live_stall_ms = 3000

[[order]]
lines = ["stat"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const fs = require('fs');

const distant = setTimeout(() => console.log('timer'), 4000);
fs.stat(__filename, () => {
  console.log('stat');
  clearTimeout(distant);
});
