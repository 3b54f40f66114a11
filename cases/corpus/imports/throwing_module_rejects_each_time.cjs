/* litmus
version = 2
title = "A module that throws runs once, and rejects each import"
source = "ECMA-262, ContinueDynamicImport; Node docs, ECMAScript modules: import() expressions"
needs = ["node", "import"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["module body", "first rejected", "second rejected"] },
]
*/
const url = 'data:text/javascript,console.log("module body"); throw new Error("own")';
import(url).catch(() => {
  console.log('first rejected');
  import(url).catch(() => console.log('second rejected'));
});
