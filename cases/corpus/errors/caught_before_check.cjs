/* litmus
version = 3
title = "Until Node 26, a tick left behind by a throw runs before the next check phase's immediates"
rules = ["check-opens-with-drain"]
source = "Found by fuzzing Node 26"
needs = ["node", "process-events", "survive-throw"]

[[order]]
on = ["node@12..24"]
lines = ["caught", "tick", "immediate"]
seen = ["node@12", "node@18", "node@20", "node@22", "node@24"]

[[order]]
on = ["node@26"]
lines = ["caught", "immediate", "tick"]
seen = ["node@26"]

[[order]]
on = ["node@26"]
lines = ["caught", "tick", "immediate"]
argued.rule = "engine-tasks-drain"
argued.why = "A task of V8's own drains in the poll between the two immediates."
*/
process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => {
    throw new Error('from a tick');
  });
  process.nextTick(() => console.log('tick'));
});
