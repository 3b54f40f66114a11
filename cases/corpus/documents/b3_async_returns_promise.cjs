/* litmus
version = 3
title = "Awaiting an async function that returns a promise takes longer than a plain then"
rules = ["promise-hops"]
source = "Blog post B (see docs/claims.md), third example"
needs = ["await"]

[[order]]
lines = ["caller starts", "executor", "callee job", "plain job", "caller resumes", "timeout"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
async function callee() {
  return Promise.resolve().then(() => console.log('callee job'));
}
async function caller() {
  console.log('caller starts');
  await callee();
  console.log('caller resumes');
}

setTimeout(() => console.log('timeout'), 0);
caller();
new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => console.log('plain job'));
