/* litmus
version = 3
title = "process.exit() in a promise job drops the next promise job"
rules = ["explicit-exit-is-immediate"]
source = "Node docs, process.exit()"
needs = ["node"]

[[order]]
lines = ["first"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
Promise.resolve().then(() => {
  console.log('first');
  process.exit(0);
});
Promise.resolve().then(() => console.log('second'));
