/* litmus
version = 3
title = "Ticks and promise jobs come first; two timers race two immediates"
rules = ["loop-opens-with-timers", "ticks-before-microtasks"]
source = "Modelled on public bug reports about Bun and Deno"
needs = ["node"]

[[order]]
lines = [
  "tick a",
  "tick b",
  "promise a",
  "promise b",
  "timer a",
  "timer b",
  "immediate a",
  "immediate b",
]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]

[[order]]
lines = [
  "tick a",
  "tick b",
  "promise a",
  "promise b",
  "timer a",
  "immediate a",
  "immediate b",
  "timer b",
]
argued.rule = "timer-never-early"
argued.why = "The clock ticks between the two setTimeout calls, and not again before the loop starts."

[[order]]
lines = [
  "tick a",
  "tick b",
  "promise a",
  "promise b",
  "immediate a",
  "immediate b",
  "timer a",
  "timer b",
]
argued.rule = "timer-never-early"
argued.why = "The loop starts in the millisecond in which the timers were set."
*/
for (const round of ['a', 'b']) {
  setImmediate(() => console.log(`immediate ${round}`));
  setTimeout(() => console.log(`timer ${round}`), 0);
  Promise.resolve().then(() => console.log(`promise ${round}`));
  process.nextTick(() => console.log(`tick ${round}`));
}
