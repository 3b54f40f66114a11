/* litmus
version = 2
title = "import() settles before an immediate that the module set"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"
no_other_order = "Each line is caused by the one before, or comes from the same drain."

[[witnessed]]
node = ["20.20.2", "22.24.0", "26.10.0"]
complete = true
orders = [
  { lines = ["import settled", "immediate"] },
]

[[witnessed]]
node = ["24.16.0"]
complete = false
orders = [
  { lines = ["import settled", "immediate"] },
]
*/
import('data:text/javascript,setImmediate(() => console.log("immediate"))').then(() => console.log('import settled'));
