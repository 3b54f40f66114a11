/* litmus
version = 3
title = "In an ES module, a chain of awaits finishes before an imported nextTick"
rules = ["module-body-is-a-microtask"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "await", "esm", "node-prefix", "queue-microtask"]

[[order]]
lines = ["body", "await one", "microtask", "await two", "tick"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
import { nextTick } from 'node:process';

nextTick(() => console.log('tick'));
(async () => {
  await null;
  console.log('await one');
  await null;
  console.log('await two');
})();
queueMicrotask(() => console.log('microtask'));
console.log('body');
