/* litmus
version = 1
title = "An executor runs at once and its then() after the task, in the script and in a timer alike"
rules = ["task-then-microtasks"]
source = "The second document's second browser example"

[[order]]
lines = ["script", "outer executor", "outer then", "timeout", "inner executor", "inner then"]
seen = ["chromium@156", "node@20"]
*/
function promiseNamed(name) {
  return new Promise((resolve) => {
    console.log(`${name} executor`);
    resolve();
  }).then(() => console.log(`${name} then`));
}
console.log('script');
setTimeout(() => {
  console.log('timeout');
  promiseNamed('inner');
}, 0);
promiseNamed('outer');
