/* litmus
version = 3
title = "An unref'd immediate set by the last immediate never runs"
rules = ["unref-immediate-lets-loop-end"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node", "process-events", "unref"]

[[order]]
lines = ["outer", "exit"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const timers = require('timers');

timers.setImmediate(() => {
  console.log('outer');
  timers.setImmediate(() => console.log('background')).unref();
});
process.on('exit', () => console.log('exit'));
