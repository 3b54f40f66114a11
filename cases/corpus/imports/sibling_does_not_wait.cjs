/* litmus
version = 2
title = "A module's top-level await does not hold up its sibling"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "fs", "import"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2"]
complete = false
orders = [
  { lines = ["slow starts", "quick runs", "slow resumes", "parent runs", "import settled"] },
]

[[witnessed]]
node = ["22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["slow starts", "quick runs", "slow resumes", "parent runs", "import settled"] },
]
*/
const fs = require('node:fs');
fs.writeFileSync('slow.mjs', 'console.log("slow starts"); await 0; console.log("slow resumes");');
fs.writeFileSync('quick.mjs', 'console.log("quick runs");');
fs.writeFileSync('both.mjs', 'import "./slow.mjs"; import "./quick.mjs"; console.log("parent runs");');
import('./both.mjs').then(() => console.log('import settled'));
