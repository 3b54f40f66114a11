/* litmus
version = 3
title = "A stat callback waits for a chain of the main script's promise jobs"
rules = ["microtasks-run-out"]
source = "Found by fuzzing Deno 2.9"
needs = ["node", "fs"]

[[order]]
lines = ["then", "stat"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
let chain = Promise.resolve();
for (let i = 0; i < 10; i++) chain = chain.then(() => {});
chain.then(() => console.log('then'));
require('fs').stat('.', () => console.log('stat'));
