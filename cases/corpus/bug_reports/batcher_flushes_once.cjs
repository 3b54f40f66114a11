/* litmus
version = 3
title = "The first tick of a process, queued by a promise job, waits for the other promise jobs"
rules = ["microtasks-run-out"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node"]

[[order]]
lines = ["add x", "add y", "add z", "flush x y z"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const keys = [];
function add(key) {
  console.log(`add ${key}`);
  if (keys.push(key) > 1) return;
  process.nextTick(() => console.log(`flush ${keys.splice(0).join(' ')}`));
}

for (const key of ['x', 'y', 'z']) Promise.resolve(key).then(add);
