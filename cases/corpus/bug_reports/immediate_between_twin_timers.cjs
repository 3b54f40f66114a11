/* litmus
version = 3
title = "An immediate may fall between two zero timeouts"
rules = ["timer-never-early"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node"]

[[order]]
lines = ["stage one", "stage two", "follow-up"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = ["stage one", "follow-up", "stage two"]
seen = ["node@12", "node@18", "node@22", "node@24", "node@26"]
argued.rule = "timer-never-early"
argued.why = "The clock ticks between the two setTimeout calls, and not again before the loop starts."
*/
setTimeout(() => {
  console.log('stage one');
  setImmediate(() => console.log('follow-up'));
}, 0);
setTimeout(() => console.log('stage two'), 0);
