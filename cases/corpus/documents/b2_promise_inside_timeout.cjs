/* litmus
version = 3
title = "An executor runs at once and its reaction later, in a script or in a timeout"
rules = ["sync-first", "promise-hops"]
source = "Blog post B (see docs/claims.md), second example"

[[order]]
lines = ["outer executor", "outer reaction", "timeout", "inner executor", "inner reaction"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
function promise(name) {
  new Promise((resolve) => {
    console.log(`${name} executor`);
    resolve();
  }).then(() => console.log(`${name} reaction`));
}

setTimeout(() => {
  console.log('timeout');
  promise('inner');
}, 0);
promise('outer');
