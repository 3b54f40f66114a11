/* litmus
version = 2
title = "An imported file's body runs after the caller and its ticks"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "fs", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "module body", "import settled"] },
]
*/
const fs = require('node:fs');
fs.writeFileSync('other.mjs', 'console.log("module body");');
import('./other.mjs').then(() => console.log('import settled'));
console.log('returned');
process.nextTick(() => console.log('tick'));
