/* litmus
version = 2
title = "An imported module's promise jobs precede its ticks"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["promise", "tick"] },
]
*/
import('data:text/javascript,process.nextTick(() => console.log("tick")); Promise.resolve().then(() => console.log("promise"))');
