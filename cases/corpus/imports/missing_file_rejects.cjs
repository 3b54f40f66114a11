/* litmus
version = 2
title = "A missing file rejects after the caller and its ticks"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "import rejected"] },
]
*/
import('./absent.mjs').catch(() => console.log('import rejected'));
console.log('returned');
process.nextTick(() => console.log('tick'));
