/* litmus
version = 3
title = "process.exit() does not unwind the stack"
rules = ["explicit-exit-is-immediate"]
source = "Node docs, process.exit()"
needs = ["node"]

[[order]]
lines = ["try"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
try {
  console.log('try');
  process.exit(0);
} catch (error) {
  console.log('catch');
} finally {
  console.log('finally');
}
