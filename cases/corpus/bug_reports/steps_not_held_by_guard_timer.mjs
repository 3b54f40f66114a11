/* litmus
version = 3
title = "Awaited immediates do not wait for a long timer"
rules = ["timer-promises-are-timers"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "await", "esm", "node-prefix", "timers-promises", "top-level-await"]

[[order]]
lines = ["parse", "check", "emit", "guard", "finished"]
seen = ["node@18", "node@20", "node@22", "node@24", "node@26"]
*/
import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';

const guard = sleep(50).then(() => console.log('guard'));
for (const step of ['parse', 'check', 'emit']) {
  await turn();
  console.log(step);
}
await guard;
console.log('finished');
