/* litmus
version = 2
title = "import() settles before an immediate that the module set"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["import settled", "immediate"] },
]
*/
import('data:text/javascript,setImmediate(() => console.log("immediate"))').then(() => console.log('import settled'));
