/* litmus
version = 2
title = "Two imports of one module run it once, and both settle after it"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["module body", "import settled", "import settled"] },
]
*/
const url = 'data:text/javascript,console.log("module body")';
for (const pending of [import(url), import(url)]) pending.then(() => console.log('import settled'));
