/* litmus
version = 3
title = "A promise chain started by an exit listener runs to its end"
rules = ["exit-runs-microtasks"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "process-events"]

[[order]]
lines = ["exit", "then", "finally"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
process.once('exit', () => {
  Promise.resolve()
    .then(() => console.log('then'))
    .finally(() => console.log('finally'));
  console.log('exit');
});
