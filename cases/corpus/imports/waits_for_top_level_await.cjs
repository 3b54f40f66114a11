/* litmus
version = 2
title = "import() waits for a top-level await"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["module resumed", "import settled"] },
]
*/
import('data:text/javascript,await new Promise((done) => setImmediate(done)); console.log("module resumed")').then(() => console.log('import settled'));
