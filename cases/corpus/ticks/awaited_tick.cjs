/* litmus
version = 3
title = "Awaiting a tick resumes after the ticks and the promise jobs that were waiting"
rules = ["ticks-run-out"]
source = "Node docs, process.nextTick()"
needs = ["node", "await"]

[[order]]
lines = ["other tick", "promise", "resumed"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
(async () => {
  await new Promise((resolve) => process.nextTick(resolve));
  console.log('resumed');
})();
process.nextTick(() => console.log('other tick'));
Promise.resolve().then(() => console.log('promise'));
