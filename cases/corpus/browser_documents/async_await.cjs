/* litmus
version = 1
title = "Awaiting an async function that returns a promise takes longer than a later then(), and still beats a timeout"
rules = ["task-then-microtasks", "checkpoint-runs-out"]
source = "The second document's third browser example"
needs = ["await"]

[[order]]
lines = ["script", "outer starts", "executor", "inner then", "plain then", "outer ends", "timeout"]
seen = ["chromium@156", "node@20"]
*/
async function inner() {
  return Promise.resolve().then(() => console.log('inner then'));
}
async function outer() {
  console.log('outer starts');
  await inner();
  console.log('outer ends');
}
console.log('script');
setTimeout(() => console.log('timeout'), 0);
outer();
new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => console.log('plain then'));
