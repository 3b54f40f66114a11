/* litmus
version = 2
title = "A missing file rejects after the caller and its ticks"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "26.10.0"]
complete = true
orders = [
  { lines = ["returned", "tick", "import rejected"] },
]

[[witnessed]]
node = ["24.16.0"]
complete = false
orders = [
  { lines = ["returned", "tick", "import rejected"] },
]
*/
import('./absent.mjs').catch(() => console.log('import rejected'));
console.log('returned');
process.nextTick(() => console.log('tick'));
